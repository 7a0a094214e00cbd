//! What `-Od` leaves for a debugger, and the two clean-ups that it allows itself.
//!
//! ```text
//! %0 = load i32, i32* getelementptr (@dx.nothing.a, 0, 0)      ; a place to stop
//! %x = select i1 %never, float %old, float %new                ; keeps %old alive, by a load of @dx.preserve.value.a
//! ```

use dxil_analysis::{Address, FunctionUnit, Group, ModuleUnit, Object, Pass, PassError, Run};
use dxil_ir::{Body, Const, Inst, Op, Value};
use dxil_shader::ShaderFlags;

use crate::edit;

pub(crate) static END_STEPPING: Pass = Pass {
    name: "end-stepping",
    group: Group::Core,
    summary: "Removes -Od's places to stop, and the flag that tells the driver not to optimize",
    options: &[],
    run: Run::Module(end_stepping),
};

pub(crate) static O0_LEGALIZE: Pass = Pass {
    name: "dxil-o0-legalize",
    group: Group::Core,
    summary: "Removes stores of undef to variables",
    options: &[],
    run: Run::Function(remove_undef_stores),
};

pub(crate) static O0_SIMPLIFY: Pass = Pass {
    name: "dxil-o0-simplify-inst",
    group: Group::Core,
    summary: "Removes selects and phis that have no choice, and keeps all that -Od needs for stepping",
    options: &[],
    run: Run::Function(remove_trivial_choices),
};

/// The selects that preserve values need nothing here: they fold like any other on a constant.
fn end_stepping(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let facts = &mut unit.shader.facts;
    let mut changed = false;
    for flags in facts.entry_points.iter_mut().map(|entry| &mut entry.flags).chain([&mut facts.flags]) {
        changed |= flags.contains(ShaderFlags::DISABLE_OPTIMIZATIONS);
        flags.remove(ShaderFlags::DISABLE_OPTIMIZATIONS);
    }
    let cx = &unit.shader.module.cx;
    let is_marker = |constant: &Const| {
        let base = cx.constants[*constant].operands().first().and_then(|&base| cx.as_global(base));
        base.is_some_and(|global| cx.globals[global].name().contains("dx.nothing.a"))
    };
    let markers: Vec<Value> = cx.constants.all().filter(is_marker).map(Value::from).collect();
    let is_stop = |body: &Body, inst: Inst| {
        matches!(body[inst].op, Op::Load(_)) && markers.contains(&body.operands(inst)[0]) && !body.is_used(inst)
    };
    Ok(changed | (!markers.is_empty() && unit.for_each_function(|unit| edit::remove_where(unit.body, is_stop))))
}

fn remove_undef_stores(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>) {
    edit::remove_where(body, |body, inst| match (body[inst].op, body.operands(inst)) {
        (Op::Store(_), &[pointer, value]) if cx.is_undef(value) => {
            matches!(Address::of(cx, body, pointer).object, Some(Object::Global(_) | Object::Local(_)))
        }
        _ => false,
    });
}

fn remove_trivial_choices(FunctionUnit { cx, body, analyses, .. }: &mut FunctionUnit<'_>) {
    let dominators = analyses.dominators(body);
    for inst in edit::insts_of(body, dominators.reverse_post_order()).collect::<Vec<_>>() {
        let value = match (body[inst].op, body.operands(inst)) {
            (Op::Select, &[condition, a, b]) => cx.bits(condition).map(|truth| if truth == 0 { b } else { a }),
            (Op::Phi, _) => edit::only_incoming(cx, body, &dominators, inst),
            _ => None,
        };
        if let Some(value) = value {
            edit::replace(cx, body, inst, value);
        }
    }
}
