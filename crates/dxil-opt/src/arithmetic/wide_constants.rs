//! Sharing 64-bit constants. One that does not fit in 32 bits takes two instructions on a GPU each time it is used.
//!
//! ```text
//! %x = xor i64 %a, 30064771072               %base = bitcast i64 30064771072 to i64
//! %y = and i64 %b, 30064771080       =>      %x = xor i64 %a, %base
//!                                            %near = add i64 %base, 8
//!                                            %y = and i64 %b, %near
//! ```
//!
//! The `bitcast` hides the constant. Any pass that folds undoes that, so this one belongs last.

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{BinaryOp, Builder, CastOp, Emit, Op, Type, Use};

pub(crate) static CONSTHOIST: Pass = Pass {
    name: "consthoist",
    group: Group::Catalogue,
    summary: "Makes each 64-bit constant once, and those near it by an addition",
    options: &[],
    run: Run::Function(hoist_constants),
};

/// How far from a base a constant may be: what a small immediate holds.
const REACH: u64 = 1 << 12;

fn hoist_constants(FunctionUnit { cx, body, analyses, .. }: &mut FunctionUnit<'_>) {
    let (dominators, mut sites) = (analyses.dominators(body), Vec::new());
    for user in dominators.pre_order().iter().flat_map(|&block| body.insts(block)) {
        let takes_any_value = match body[user].op {
            // A driver turns division by a constant into something far cheaper.
            Op::Binary(op) => !matches!(op, BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem),
            op => matches!(op, Op::Compare(_) | Op::Select | Op::Store(_)),
        };
        for (index, &operand) in body.operands(user).iter().enumerate().filter(|_| takes_any_value) {
            let number = cx.signed(operand).filter(|_| cx.type_of(body, operand) == Type::I64);
            let wide = number.filter(|&number| i32::try_from(number).is_err() && u32::try_from(number).is_err());
            sites.extend(wide.map(|number| (number, sites.len(), Use { user, index })));
        }
    }
    sites.sort_by_key(|&(number, ..)| number);

    let mut rest = &sites[..];
    while let [(least, ..), ..] = *rest {
        let near;
        (near, rest) = rest.split_at(rest.partition_point(|(number, ..)| number.abs_diff(least) < REACH));
        let (Some(&(_, _, first)), 2..) = (near.iter().min_by_key(|&&(_, order, _)| order), near.len()) else {
            continue;
        };
        let start = body.block_of(first.user);
        let home = near.iter().try_fold(start, |home, (.., site)| dominators.common(home, body.block_of(site.user)));
        let home = home.expect("the entry block dominates all");
        let before = if home == start { first.user } else { body.terminator(home) };
        let constant = cx.scalar(Type::I64, least as u64).into();
        let base = Builder::before(cx, body, before).cast(CastOp::Bitcast, constant, Type::I64);
        for &(number, _, Use { user, index }) in near {
            let offset = cx.scalar(Type::I64, number.abs_diff(least)).into();
            let value = if number == least {
                base
            } else {
                Builder::before(cx, body, user).binary(BinaryOp::Add, base, offset)
            };
            body.set_operand(user, index, value);
        }
    }
}
