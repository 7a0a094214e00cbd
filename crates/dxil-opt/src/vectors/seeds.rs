//! Packing scalar code into the vectors of shader model 6.9, where that leaves fewer instructions.
//!
//! ```text
//! x, y, z = rawBufferLoad(%in, %i)                  v = rawBufferVectorLoad(%in, %i)
//! rawBufferStore(%out, %i, x * 2, y * 3, z * 4)  =>  rawBufferVectorStore(%out, %i, v * <2, 3, 4>)
//! ```
//!
//! The two passes differ in where they start. `slp-vectorizer` starts from the values that one store writes, and
//! `bb-vectorize` from any instructions that are alike and close together. Each element is computed just as before.

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{Block, Builder, Inst, Op, Value};
use dxil_shader::{DxCall, DxOp, EmitDx, Param, Phase};

use super::pack::{Bundle, Plan, inputs, is_alike, scatter};
use super::{COMPONENTS, element};

pub(crate) static SLP_VECTORIZER: Pass = Pass {
    name: "slp-vectorizer",
    group: Group::Catalogue,
    summary: "Computes the components of a store as one vector, in shader model 6.9",
    options: &[],
    run: Run::Function(|unit| for_each_seed(unit, pack_store)),
};

pub(crate) static BB_VECTORIZE: Pass = Pass {
    name: "bb-vectorize",
    group: Group::Catalogue,
    summary: "Computes like instructions of a block as one vector, in shader model 6.9",
    options: &[],
    run: Run::Function(|unit| for_each_seed(unit, pack_neighbours)),
};

/// How many instructions back the partners of one are looked for.
const WINDOW: usize = 64;

/// Goes backwards, so that a plan starts from the end of a computation and covers all of it.
fn for_each_seed(unit: &mut FunctionUnit<'_>, pack: fn(&mut FunctionUnit<'_>, Block, Inst)) {
    if unit.facts.phase != Phase::Dxil || !unit.facts.shader_model.at_least(6, 9) {
        return;
    }
    for &block in unit.analyses.dominators(unit.body).pre_order() {
        for inst in unit.body.insts(block).collect::<Vec<_>>().into_iter().rev() {
            if unit.body.contains(inst) {
                pack(unit, block, inst);
            }
        }
    }
}

fn pack_store(unit: &mut FunctionUnit<'_>, block: Block, store: Inst) {
    let Some(call) = DxCall::of(unit.cx, unit.body, store) else { return };
    let (Some(values), Some(mask)) = (call.run(Param::Value0, COMPONENTS), call.get(Param::Mask)) else { return };
    let (op, count) = (call.op, unit.cx.bits(mask).map_or(0, u64::trailing_ones) as usize);
    let Some(scalars) = values.get(..count).filter(|it| it.len() > 1 && !it.iter().any(|&it| unit.cx.is_undef(it)))
    else {
        return;
    };
    let (args, plan) = (call.args.to_vec(), Plan::new(unit, block, scalars, Some(&[store.into(); COMPONENTS])));
    match (op, &args[..]) {
        (DxOp::RawBufferStore, &[handle, index, offset, .., alignment]) if plan.gain > 0 => {
            plan.apply(unit, store, |build, vector| {
                let ty = build.cx.type_of(build.body, vector);
                build.dx(DxOp::RawBufferVectorStore, ty, &[handle, index, offset, vector, alignment]);
                build.body.remove(store);
            });
        }
        // No other store takes a vector.
        _ if plan.gain > count as i32 => plan.apply(unit, store, |build, vector| {
            let first = 1 + op.position(Param::Value0).expect("it has values");
            for lane in 0..count {
                let element = element(build, vector, lane);
                build.body.set_operand(store, first + lane, element);
            }
        }),
        _ => {}
    }
}

fn pack_neighbours(unit: &mut FunctionUnit<'_>, block: Block, last: Inst) {
    let body = &*unit.body;
    if inputs(unit, last.into()).is_none() || !body.is_used(last) {
        return;
    }
    // The vector is made where the last scalar is, so nothing up to there may need an earlier one.
    let (mut scalars, mut passed) = (Bundle::from_slice(&[last.into()]), vec![last]);
    for earlier in std::iter::successors(body.prev_inst(last), |&inst| body.prev_inst(inst)).take(WINDOW) {
        let can_wait = || body.is_used(earlier) && body.users(earlier).all(|user| !passed.contains(&user));
        if body[earlier].op == Op::Phi || scalars.len() == COMPONENTS {
            break;
        } else if body[earlier] == body[last] && is_alike(unit, last.into(), earlier.into()) && can_wait() {
            scalars.insert(0, earlier.into());
        }
        passed.push(earlier);
    }
    let choices = (2..=scalars.len()).map(|count| &scalars[scalars.len() - count..]);
    let plans = choices.map(|scalars| (Plan::new(unit, block, scalars, None), scalars));
    let net_gain = |(plan, scalars): &(Plan, &[Value])| plan.gain - scalars.len() as i32;
    if let Some((plan, scalars)) = plans.filter(|choice| net_gain(choice) > 0).max_by_key(net_gain) {
        plan.apply(unit, last, |build: &mut Builder<'_>, vector| scatter(build, vector, scalars));
    }
}
