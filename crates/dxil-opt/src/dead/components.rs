//! Loading only the components that are used.
//!
//! ```text
//! %v = call @dx.op.rawBufferLoad.f32(..., i8 15, i32 4)      =>      %v = call @dx.op.rawBufferLoad.f32(..., i8 3, i32 4)
//! %y = extractvalue %v, 1                                            %y = extractvalue %v, 1
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{Inst, Op, Type};
use dxil_shader::{DxCall, DxOp, Param};

pub(crate) static TRIM_LOADS: Pass = Pass {
    name: "trim-loads",
    group: Group::Optimize,
    summary: "Drops the unused components at the end of raw buffer loads",
    options: &[],
    run: Run::Function(trim_loads),
};

fn trim_loads(unit: &mut FunctionUnit<'_>) {
    if !unit.facts.shader_model.at_least(6, 2) {
        return;
    }
    let trimmed: Vec<_> = unit.body.all_insts().filter_map(|inst| Some((inst, narrower_mask(unit, inst)?))).collect();
    for (load, mask) in trimmed {
        let position = DxOp::RawBufferLoad.position(Param::Mask).expect("the operation has a mask") + 1;
        unit.body.set_operand(load, position, unit.cx.scalar(Type::I8, mask).into());
    }
}

fn narrower_mask(unit: &FunctionUnit<'_>, inst: Inst) -> Option<u64> {
    /// The field after the components: whether all that was asked for is resident.
    const STATUS: u32 = 4;
    let body = &*unit.body;
    let call = DxCall::of(unit.cx, body, inst)
        .filter(|call| call.op == DxOp::RawBufferLoad && unit.effects(inst).can_merge())?;
    let field = |user| {
        if let Op::ExtractValue(path) = body[user].op { path.as_single().filter(|&field| field < STATUS) } else { None }
    };
    let last = body.users(inst).try_fold(0, |last, user| Some(last.max(field(user)?)))?;
    // A mask has to start at the first component and have no gaps.
    let (mask, needed) = (unit.cx.bits(call.get(Param::Mask)?)?, (2 << last) - 1);
    (needed < mask).then_some(needed)
}
