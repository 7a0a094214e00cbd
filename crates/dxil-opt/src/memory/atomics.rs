//! Plain loads and stores in place of atomics that no other thread can interfere with.
//!
//! ```text
//! %old = atomicrmw add i32* &counts[thread], i32 1      =>      %old = load i32* &counts[thread]
//!                                                               store (%old + 1), i32* &counts[thread]
//! ```
//!
//! That holds for a thread's own memory, for a group of one thread, and for a groupshared array that is only ever
//! indexed by the thread's number. The textbook pass assumes it of all memory, which is wrong for any other shader.

use dxil_analysis::{FunctionUnit, Group, ModuleUnit, Pass, PassError, Places, Run, pointer_base};
use dxil_ir::handle::EntitySet;
use dxil_ir::{
    Access, AtomicOp, BinaryOp, Body, Builder, Context, Emit, FieldPath, Flags, Global, Inst, InstData, Op, Predicate,
    Value,
};
use dxil_shader::{DxCall, DxOp, Shader, spaces};

pub(crate) static LOWER_ATOMICS: Pass = Pass {
    name: "loweratomic",
    group: Group::Catalogue,
    summary: "Turns atomics on memory that no other thread touches into loads and stores",
    options: &[],
    run: Run::Module(lower_atomics),
};

fn lower_atomics(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let contested = contested_variables(unit.shader);
    Ok(unit.for_each_function(|unit| {
        let (cx, body) = (&*unit.cx, &*unit.body);
        let is_private = |&inst: &Inst| {
            let effects = unit.effects(inst);
            let variable = cx.as_global(pointer_base(cx, body, body.operands(inst)[0]));
            let is_uncontested = |(variable, contested): (Global, &EntitySet<Global>)| {
                cx.globals[variable].space() == spaces::GROUP_SHARED && !contested.contains(variable)
            };
            effects.reads | effects.writes == Places::THREAD
                || variable.zip(contested.as_ref()).is_some_and(is_uncontested)
        };
        let atomics = body.all_insts().filter(|&inst| match body[inst].op {
            Op::Load(access) | Op::Store(access) => access.atomicity.is_some(),
            op => matches!(op, Op::AtomicRmw(..) | Op::CmpXchg { .. }),
        });
        atomics.filter(is_private).collect::<Vec<_>>().into_iter().for_each(|inst| lower(unit, inst));
    }))
}

/// The variables of which two threads may touch one element. In a library, any may be.
fn contested_variables(Shader { module, facts }: &Shader) -> Option<EntitySet<Global>> {
    let threads = facts.entry_points.first().filter(|_| !facts.is_library())?.threads?;
    let (cx, mut contested) = (&module.cx, EntitySet::new());
    for (_, body) in module.bodies.iter().filter(|_| threads != [1; 3]) {
        let is_own_element = |address: Value| {
            matches!(body.definition(address), Some((Op::Gep, &[array, first, index]))
                if cx.as_global(array).is_some() && cx.bits(first) == Some(0) && is_thread_number(cx, body, index, threads))
        };
        for inst in body.all_insts() {
            let is_access =
                matches!(body[inst].op, Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg { .. });
            for (position, &operand) in body.operands(inst).iter().enumerate() {
                let is_harmless = position == 0 && is_own_element(if is_access { operand } else { inst.into() });
                contested.extend(cx.as_global(pointer_base(cx, body, operand)).filter(|_| !is_harmless));
            }
        }
    }
    Some(contested)
}

fn is_thread_number(cx: &Context, body: &Body, value: Value, threads: [u32; 3]) -> bool {
    match DxCall::of(cx, body, value) {
        Some(DxCall { op: DxOp::FlattenedThreadIdInGroup, .. }) => true,
        Some(DxCall { op: DxOp::ThreadIdInGroup, args: &[axis], .. }) => {
            cx.bits(axis) == Some(0) && threads[1..] == [1, 1]
        }
        _ => false,
    }
}

fn lower(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, inst: Inst) {
    let (data, operands) = (body[inst], body.operands(inst).to_vec());
    let plain = |access| Access { atomicity: None, ..access };
    let (op, pointer, volatile) = match data.op {
        Op::Load(access) => return body.set_data(inst, InstData { op: Op::Load(plain(access)), ..data }),
        Op::Store(access) => return body.set_data(inst, InstData { op: Op::Store(plain(access)), ..data }),
        op => (op, operands[0], data.flags & Flags::VOLATILE),
    };
    let mut build = Builder::before(cx, body, inst);
    let old = build.op(Op::Load(Access::default()), volatile, &[pointer]);
    let (new, swapped) = match op {
        Op::AtomicRmw(op, _) => (combined(&mut build, op, old, operands[1]), None),
        _ => {
            let is_expected = build.compare(Predicate::Eq, old, operands[1]);
            (build.select(is_expected, operands[2], old), Some(is_expected))
        }
    };
    build.op(Op::Store(Access::default()), volatile, &[pointer, new]);
    let Some(swapped) = swapped else { return body.replace(inst, old) };

    // DXIL cannot build a pair, so those who only take it apart get its parts.
    for user in build.body.users(inst).collect::<Vec<_>>() {
        if let Op::ExtractValue(path) = build.body[user].op {
            build.body.replace(user, if path == FieldPath::single(0) { old } else { swapped });
        }
    }
    if build.body.is_used(inst) {
        let undef = build.cx.undef(data.ty).into();
        let insert =
            |pair, (field, part)| build.op(Op::InsertValue(FieldPath::single(field)), Flags::empty(), &[pair, part]);
        let pair = (0..).zip([old, swapped]).fold(undef, insert);
        body.replace_uses(inst.into(), pair);
    }
    body.remove(inst);
}

fn combined(build: &mut Builder<'_>, op: AtomicOp, old: Value, operand: Value) -> Value {
    let mut keep_if = |predicate| {
        let is_kept = build.compare(predicate, old, operand);
        build.select(is_kept, old, operand)
    };
    match op {
        AtomicOp::Xchg => operand,
        AtomicOp::Max => keep_if(Predicate::Sgt),
        AtomicOp::Min => keep_if(Predicate::Slt),
        AtomicOp::UMax => keep_if(Predicate::Ugt),
        AtomicOp::UMin => keep_if(Predicate::Ult),
        AtomicOp::Add => build.binary(BinaryOp::Add, old, operand),
        AtomicOp::Sub => build.binary(BinaryOp::Sub, old, operand),
        AtomicOp::And => build.binary(BinaryOp::And, old, operand),
        AtomicOp::Or => build.binary(BinaryOp::Or, old, operand),
        AtomicOp::Xor => build.binary(BinaryOp::Xor, old, operand),
        AtomicOp::Nand => {
            let (both, ty) = (build.binary(BinaryOp::And, old, operand), build.type_of(old));
            let ones = build.cx.scalar(ty, u64::MAX).into();
            build.binary(BinaryOp::Xor, both, ones)
        }
    }
}
