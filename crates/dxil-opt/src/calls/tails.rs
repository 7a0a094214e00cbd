//! Tail calls: a function that ends by calling itself jumps back to its start, which DXIL allows.
//!
//! ```text
//! int f(int n) { return n ? n * f(n - 1) : 1; }      =>      for (product = 1; n; n--) product *= n;
//! ```
//!
//! An integer operation between the call and the return becomes a running total. Other calls of defined functions
//! are marked `tail` where they cannot see the caller's variables.

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{BinaryOp, Block, Body, Builder, Emit, Flags, Func, Inst, InstData, Op, Type, Value};

use crate::edit::{hoist, is_selectable};
use crate::flow::{minds_lanes_at, remove_unreachable};

pub(crate) static TAILCALLELIM: Pass = Pass {
    name: "tailcallelim",
    group: Group::Catalogue,
    summary: "Turns tail recursion into a loop, and marks the calls that need none of their caller's variables",
    options: &[],
    run: Run::Module(|unit| {
        let defined = unit.defined_functions();
        Ok(unit.for_each_function(|unit| {
            eliminate_recursion(unit);
            mark_calls(unit, &defined);
        }))
    }),
};

fn mark_calls(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, defined: &[Func]) {
    // DXIL cannot keep a pointer in memory, so a callee sees only what it is handed.
    let is_blind = |&inst: &Inst| {
        matches!(body[inst].op, Op::Call(callee) if defined.contains(&callee))
            && !body[inst].flags.contains(Flags::TAIL)
            && body
                .operands(inst)
                .iter()
                .all(|&argument| argument.is_const() || is_selectable(cx, cx.type_of(body, argument)))
    };
    for call in body.all_insts().filter(is_blind).collect::<Vec<_>>() {
        body.set_data(call, body[call].with_flags(body[call].flags | Flags::TAIL));
    }
}

/// A call of the function itself, after which it only returns.
struct TailCall {
    call: Inst,
    /// What is done to the result first, and with what.
    total: Option<(BinaryOp, Value)>,
}

/// Whether all that follows the work of `block` is to return `result`.
fn returns(body: &Body, block: Block, result: Inst) -> bool {
    let end = body.jump_target(block).unwrap_or(block);
    let exit = body.terminator(end);
    let seen_from_block = |value: Value| match value.as_inst() {
        Some(phi) if end != block && body.block_of(phi) == end => body.incoming_from(phi, block),
        _ => Some(value),
    };
    body[exit].op == Op::Ret
        && (end == block || body.insts(end).all(|inst| inst == exit || body[inst].op == Op::Phi))
        && body.operands(exit).iter().all(|&value| seen_from_block(value) == Some(result.into()))
}

fn tail_call(unit: &FunctionUnit<'_>, block: Block) -> Option<TailCall> {
    let body = &*unit.body;
    let last = body.prev_inst(body.terminator(block)).filter(|&last| returns(body, block, last))?;
    let (call, total) = match (body[last].op, body.operands(last)) {
        (Op::Binary(op), &[a, b])
            if op.is_commutative() && unit.cx.types.int_width(body[last].ty).is_some() && a != b =>
        {
            let call = body.prev_inst(last).filter(|&call| (a == call || b == call) && body.is_used(last))?;
            (call, Some((op, if a == call { b } else { a })))
        }
        _ => (last, None),
    };
    // No phi can choose between pointers or handles, so those have to be handed on as they are.
    let can_pass = |(position, &argument): (usize, &Value)| {
        argument == body.arg(position) || is_selectable(unit.cx, unit.cx.type_of(body, argument))
    };
    (body[call].op == Op::Call(unit.func) && body.operands(call).iter().enumerate().all(can_pass))
        .then_some(TailCall { call, total })
}

fn eliminate_recursion(unit: &mut FunctionUnit<'_>) {
    let body = &*unit.body;
    let mut calls: Vec<TailCall> = body.blocks().filter_map(|block| tail_call(unit, block)).collect();
    let operation = calls.iter().find_map(|call| call.total).map(|(op, _)| op);
    calls.retain(|call| call.total.is_none_or(|(op, _)| Some(op) == operation));
    // After a loop, lanes run together that were at different depths of the recursion.
    let is_unaffected = |inst: Inst| match body[inst].op {
        Op::Call(callee) if callee == unit.func => true,
        Op::Alloca(_) => body.block_of(inst) == body.entry() && body.operands(inst)[0].is_const(),
        _ => !minds_lanes_at(unit, inst),
    };
    if calls.is_empty() || !body.all_insts().all(is_unaffected) {
        return;
    }

    let FunctionUnit { cx, body, func, .. } = unit;
    let (entry, result_type) = (body.entry(), cx.signature(*func).0);
    let header = body.split_block(body.first_inst(entry).expect("a block has a terminator"));
    let locals: Vec<Inst> = body.insts(header).filter(|&inst| matches!(body[inst].op, Op::Alloca(_))).collect();
    locals.into_iter().for_each(|local| hoist(body, local, entry));
    let variable = |body: &mut Body, ty| body.insert(body.after_phis(header), InstData::new(Op::Phi, ty), &[]);
    let mut parameters = Vec::new();
    for arg in body.args() {
        if calls.iter().any(|tail| body.operands(tail.call)[arg.index()] != arg) {
            let phi = variable(body, body.arg_type(arg));
            body.replace_uses(arg.into(), phi.into());
            body.add_incoming(phi, arg.into(), entry);
            parameters.push((arg, phi));
        }
    }
    let running = operation.map(|op| {
        let neutral = match op {
            BinaryOp::Mul => 1,
            BinaryOp::And => u64::MAX,
            _ => 0,
        };
        let phi = variable(body, result_type);
        body.add_incoming(phi, cx.scalar(result_type, neutral).into(), entry);
        (op, phi)
    });

    for TailCall { call, total } in calls {
        let block = body.block_of(call);
        for &(arg, phi) in &parameters {
            body.add_incoming(phi, body.operands(call)[arg.index()], block);
        }
        let (branch, combination) = (body.terminator(block), total.and(body.next_inst(call)));
        if let Some(end) = body.jump_target(block) {
            body.remove_incoming(end, block);
        }
        body.rewrite(branch, InstData::new(Op::Br, Type::VOID), &[header.into()]);
        if let Some((_, phi)) = running {
            if let Some(inst) = combination {
                body.replace_operand(inst, call.into(), phi.into());
                body.set_data(inst, body[inst].with_flags(Flags::empty()));
            }
            body.add_incoming(phi, combination.unwrap_or(phi).into(), block);
        }
        body.remove(call);
    }
    if let Some((op, phi)) = running {
        for exit in body.all_insts().filter(|&inst| body[inst].op == Op::Ret).collect::<Vec<_>>() {
            let last = body.operands(exit)[0];
            let result = Builder::before(cx, body, exit).binary(op, phi.into(), last);
            body.set_operand(exit, 0, result);
        }
    }
    remove_unreachable(unit);
}
