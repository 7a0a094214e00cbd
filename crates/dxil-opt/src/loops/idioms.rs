//! Loops that do the work of one operation.
//!
//! ```text
//! for (n = 0; x != 0; n++) x &= x - 1;      =>      n = countbits(x);
//! for (n = 0; x != 0; n++) x >>= 1;         =>      n = firstbithigh(x) + 1;
//! for (i = 0; i < n; i++) a[i] = 0;         =>      memset(a, 0, 4 * n);
//! for (i = 0; i < n; i++) a[i] = b[i];      =>      memcpy(a, b, 4 * n);
//! ```
//!
//! DXIL has no `memset` or `memcpy`, so the last two have to be asked for.

use dxil_analysis::{Evolution, FunctionUnit, Group, Induction, OptionKind, Pass, PassOption, Run};
use dxil_ir::{BinaryOp, Block, Body, Emit, Inst, Op, Predicate, Type, Use, Value};
use dxil_shader::{DxOp, EmitDx, Phase};

use super::agenda::{Needs, Site, reshape_loops};
use super::formulas::compute;
use super::shape::entry_and_latch;
use super::transfers::replace_transfers;
use crate::edit::{
    at_end, brought_by, insts_of, remove_blocks, remove_dead, replace, replace_some_uses, sole, two_way_branch,
};

pub(crate) const MEMORY: PassOption = PassOption {
    name: "memory",
    kind: OptionKind::Bool(false),
    summary: "Also calls memset and memcpy, which is not legal DXIL: for text and bitcode output",
};

pub(crate) static IDIOM: Pass = Pass {
    name: "loop-idiom",
    group: Group::Catalogue,
    summary: "Replaces loops that count bits by one operation; if asked, also those that fill or copy arrays",
    options: &[MEMORY],
    run: Run::Function(|unit| {
        if unit.facts.phase == Phase::Dxil {
            reshape_loops(unit, Needs::empty(), count, |unit, _, site, count| replace_count(unit, site, count));
        }
        if unit.options.bool(&MEMORY) {
            replace_transfers(unit);
        }
    }),
};

/// What each round does to the word, until it is zero.
#[derive(Clone, Copy)]
enum Wear {
    ClearLowestBit,
    ShiftRight,
}

/// A loop that only wears a word down, and counts.
struct Count {
    wear: Wear,
    word: Value,
    /// Whether the first test comes after the first change.
    wears_first: bool,
    entry: Block,
    exit: (Block, Block),
    /// The values that are used afterwards, each with its start and step.
    results: Vec<(Inst, [Evolution; 2])>,
}

fn wear(induction: Induction<'_>, word: Value, next: Value) -> Option<Wear> {
    let is_one_less = |value| {
        let difference = induction.sum(value).zip(induction.sum(word)).map(|(value, word)| value.plus(-1, &word));
        difference.and_then(|difference| difference.as_number()) == Some(-1)
    };
    match induction.body.definition(next)? {
        (Op::Binary(BinaryOp::LShr), &[a, b]) if a == word && induction.cx.bits(b) == Some(1) => Some(Wear::ShiftRight),
        (Op::Binary(BinaryOp::And), &[a, b]) if (a == word && is_one_less(b)) || (b == word && is_one_less(a)) => {
            Some(Wear::ClearLowestBit)
        }
        _ => None,
    }
}

fn count(unit: &FunctionUnit<'_>, induction: Induction<'_>) -> Option<Count> {
    let Induction { cx, body, dominators, loops, nest } = induction;
    let (blocks, [entry, latch]) = (loops.blocks(nest), entry_and_latch(induction)?);
    let exit @ (test, done) = sole(loops.exits(body, nest)).filter(|&(test, _)| dominators.dominates(test, latch))?;
    let (condition, [if_true, _]) = two_way_branch(body, test)?;
    let (Op::Compare(predicate), &[tested, zero]) = body.definition(condition)? else { return None };
    let goes_on = if if_true == done { predicate.inverse() } else { predicate };
    if !matches!(goes_on, Predicate::Ne | Predicate::Ugt)
        || cx.bits(zero) != Some(0)
        || cx.type_of(body, zero) != Type::I32
    {
        return None;
    }
    let phi = body.phis(blocks[0]).find(|&phi| tested == phi || body.incoming_from(phi, latch) == Some(tested))?;
    let wear = wear(induction, phi.into(), body.incoming_from(phi, latch)?)?;
    let word = body.incoming_from(phi, entry).filter(|&word| !cx.is_undef(word))?;

    let is_idle = blocks.iter().all(|&block| loops.of(block) == Some(nest))
        && insts_of(body, blocks).all(|inst| unit.effects(inst).can_move());
    let result = |inst: Inst| {
        let zero = Evolution::number(cx.types.scalar(Type::I32)?, 0);
        let line = if tested == inst { [zero.clone(), zero] } else { induction.line(inst.into())? };
        (body[inst].ty == Type::I32).then_some((inst, line))
    };
    let leaving = insts_of(body, blocks).filter(|&inst| body.users(inst).any(|user| induction.is_outside(user.into())));
    let results = leaving.map(result).collect::<Option<_>>().filter(|_| is_idle)?;
    Some(Count { wear, word, wears_first: tested != phi, entry, exit, results })
}

impl Wear {
    /// How often `word` can be worn until it is zero, after a first time if that is `skipped`.
    fn repeats<'a>(self, out: &mut impl Emit<'a>, mut word: Value, skipped: bool) -> Value {
        let [zero, one, width] = [0, 1, 32].map(|number| out.u32(number));
        match self {
            Self::ClearLowestBit => {
                if skipped {
                    let less = out.binary(BinaryOp::Sub, word, one);
                    word = out.binary(BinaryOp::And, word, less);
                }
                out.dx(DxOp::Countbits, Type::I32, &[word])
            }
            Self::ShiftRight => {
                if skipped {
                    word = out.binary(BinaryOp::LShr, word, one);
                }
                let leading_zeros = out.dx(DxOp::FirstbitHi, Type::I32, &[word]);
                let (length, is_zero) =
                    (out.binary(BinaryOp::Sub, width, leading_zeros), out.compare(Predicate::Eq, word, zero));
                out.select(is_zero, zero, length)
            }
        }
    }
}

fn replace_count(unit: &mut FunctionUnit<'_>, site: &Site, count: Count) {
    let Count { wear, word, wears_first, entry, exit: (test, done), results } = count;
    let mut out = at_end(unit, entry);
    let repeats = wear.repeats(&mut out, word, wears_first);
    for (inst, line) in results {
        let [start, step] = line.each_ref().map(|sum| compute(&mut out, sum));
        let growth = out.binary(BinaryOp::Mul, repeats, step);
        let last = out.binary(BinaryOp::Add, start, growth);
        let is_after = |body: &Body, Use { user, .. }| !site.loops.contains(site.of, body.block_of(user));
        replace_some_uses(out.builder().body, inst.into(), last, is_after);
    }

    // What is left of the first round is dead.
    let FunctionUnit { cx, body, facts, .. } = unit;
    let mut suspects: Vec<Inst> = insts_of(body, site.blocks()).collect();
    let follows_test = |&block: &Block| block != test && site.dominators.dominates(test, block);
    body.keep_only_edge(test, done);
    remove_blocks(body, &site.blocks().iter().copied().filter(follows_test).collect::<Vec<_>>());
    for phi in body.phis(site.header()).collect::<Vec<_>>() {
        replace(cx, body, phi, brought_by(body, phi, entry));
    }
    remove_dead(cx, facts, body, &mut suspects);
}
