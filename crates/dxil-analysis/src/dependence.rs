//! Dependences: in which rounds of a loop nest two accesses of one thread can touch the same place.
//!
//! ```text
//! for (i...) for (j...) a[8 * i + j] = a[8 * i + j - 7];      ; the store is in an earlier i and a later j
//! ```
//!
//! Two subscripts can be equal only if their difference can be a multiple of 2³² within the bounds of the rounds
//! (Banerjee's test), and of the greatest common divisor of its coefficients. No loop is taken to have 2³¹ rounds.

use dxil_ir::{Block, Inst, Op, Scalar, Value};
use dxil_shader::{DxCall, DxOp, Facts, Param, ResourceKind};
use smallvec::{SmallVec, smallvec};

use crate::{Address, Effects, Evolution, Induction, Loop, Term};

const INDEX: Scalar = Scalar::Int(32);
const LAST_ROUND: u64 = (1 << 31) - 1;

/// When the first of two accesses runs, in one loop around both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// In an earlier round than the second.
    Earlier,
    /// In the same round.
    Same,
    /// In a later round.
    Later,
}

impl Direction {
    /// Every direction.
    pub const ALL: [Self; 3] = [Self::Earlier, Self::Same, Self::Later];

    /// The textbook's sign: `<`, `=` or `>`.
    pub fn sign(self) -> char {
        ['<', '=', '>'][self as usize]
    }
}

/// A load or store, or another instruction that reads or writes something.
#[derive(Clone, Debug)]
pub struct MemoryAccess {
    /// The instruction.
    pub inst: Inst,
    /// What it reads and writes.
    pub effects: Effects,
    /// The element that it is of, if that is known.
    pub element: Option<Element>,
    address: Option<Address>,
}

/// A scalar of an array, or an element of a buffer or texture.
#[derive(Clone, Debug)]
pub struct Element {
    /// The pointer or handle.
    pub base: Value,
    /// Its coordinates, of which the first runs along memory. An array has one, which counts scalars.
    pub subscripts: SmallVec<[Evolution; 1]>,
    /// Whether other subscripts mean another place. The bytes of a raw buffer are accessed several at a time.
    is_whole: bool,
}

/// Finds the dependences within one run of a loop and of those inside it.
#[derive(Clone, Copy, Debug)]
pub struct Dependences<'a> {
    /// The loop.
    pub induction: Induction<'a>,
    /// The shader.
    pub facts: &'a Facts,
}

impl Dependences<'_> {
    /// The accesses in the loop, each after those that lead to it within a round.
    pub fn accesses(&self) -> Vec<MemoryAccess> {
        let Induction { cx, body, loops, nest, .. } = self.induction;
        let access = |inst: Inst| {
            let effects = Effects::of(cx, self.facts, body, inst);
            let (element, address) = match (body[inst].op, body.operands(inst)) {
                (Op::Load(_) | Op::Store(_), &[pointer, ..]) => {
                    let content = cx.types.pointee(cx.type_of(body, pointer))?;
                    (self.array_element(pointer), Some(Address::of(cx, body, pointer).accessed_as(cx, content)))
                }
                _ => (self.resource_element(inst), None),
            };
            let is_access = !(effects.reads | effects.writes).is_empty() || element.is_some();
            is_access.then_some(MemoryAccess { inst, effects, element, address })
        };
        loops.blocks(nest).iter().flat_map(|&block| body.insts(block)).filter_map(access).collect()
    }

    /// Whether one may write what the other reads or writes, when their rounds are in this `order`. Each loop listed
    /// has to hold both; in the others, any rounds count.
    pub fn may_conflict(&self, a: &MemoryAccess, b: &MemoryAccess, order: &[(Loop, Direction)]) -> bool {
        let disturbs =
            |a: &MemoryAccess, b: &MemoryAccess| a.effects.writes.intersects(b.effects.reads | b.effects.writes);
        if !(disturbs(a, b) || disturbs(b, a)) || a.address.zip(b.address).is_some_and(|(a, b)| !a.may_alias(b)) {
            return false;
        }
        let (Some(x), Some(y)) = (&a.element, &b.element) else { return true };
        let blocks = [a.inst, b.inst].map(|inst| self.induction.body.block_of(inst));
        let is_comparable = x.base == y.base && x.is_whole && y.is_whole && self.induction.is_outside(x.base);
        !is_comparable || x.subscripts.iter().zip(&y.subscripts).all(|(x, y)| self.may_equal([x, y], blocks, order))
    }

    /// For each loop of the nest around both, from the outside in, the directions in which they may conflict.
    /// `None` if they never do.
    pub fn between(&self, a: &MemoryAccess, b: &MemoryAccess) -> Option<Vec<(Loop, Vec<Direction>)>> {
        let Induction { body, loops, nest, .. } = self.induction;
        let is_common = |&around: &Loop| {
            loops.contains(nest, loops.header(around)) && loops.contains(around, body.block_of(b.inst))
        };
        let directions = |around| {
            let possible = Direction::ALL.into_iter().filter(|&way| self.may_conflict(a, b, &[(around, way)]));
            Some((around, possible.collect::<Vec<_>>())).filter(|(_, possible)| !possible.is_empty())
        };
        let mut levels: Vec<_> = loops.around(body.block_of(a.inst)).filter(is_common).map(directions).collect();
        levels.reverse();
        levels.into_iter().collect()
    }

    fn array_element(&self, pointer: Value) -> Option<Element> {
        let Induction { cx, body, .. } = self.induction;
        let scalar = cx.types.pointee(cx.type_of(body, pointer)).filter(|&ty| cx.types.scalar(ty).is_some())?;
        let scalars = |bytes: u64| {
            let size = cx.layout.size(&cx.types, scalar);
            bytes.is_multiple_of(size).then(|| (bytes / size) as i64)
        };
        let (Op::Gep, &[base, ref indices @ ..]) = body.definition(pointer)? else { return None };
        let (mut ty, mut subscript) = (cx.type_of(body, base), Evolution::number(INDEX, 0));
        for &index in indices {
            let (field, outer) = (cx.bits(index).filter(|_| cx.types.as_struct(ty).is_some()), ty);
            ty = cx.types.pointee(outer).or_else(|| cx.types.member(outer, field.unwrap_or(0)))?;
            subscript = match field {
                Some(field) => subscript
                    .plus(scalars(cx.layout.member_offset(&cx.types, outer, field))?, &Evolution::number(INDEX, 1)),
                None => subscript.plus(scalars(cx.layout.size(&cx.types, ty))?, &self.subscript(index)?),
            };
        }
        Some(Element { base, subscripts: smallvec![subscript], is_whole: true })
    }

    fn resource_element(&self, inst: Inst) -> Option<Element> {
        let Induction { cx, body, .. } = self.induction;
        let call = DxCall::of(cx, body, inst)?;
        let coordinates: &[Param] = match call.op {
            DxOp::BufferLoad | DxOp::RawBufferLoad | DxOp::RawBufferStore => &[Param::Index],
            DxOp::BufferStore => &[Param::Coord0],
            DxOp::TextureLoad | DxOp::TextureStore => &[Param::Coord0, Param::Coord1, Param::Coord2],
            _ => return None,
        };
        let handle = call.get(Param::Handle)?;
        let is_whole = self.facts.handle_info(cx, body, handle).properties?.kind != ResourceKind::RawBuffer;
        let annotation = handle.as_inst().and_then(|inst| DxCall::of(cx, body, inst));
        let base = annotation.filter(|call| call.op == DxOp::AnnotateHandle).map_or(handle, |call| call.args[0]);
        let given = coordinates.iter().map_while(|&param| call.get(param).filter(|&value| !cx.is_undef(value)));
        Some(Element { base, subscripts: given.map(|value| self.subscript(value)).collect::<Option<_>>()?, is_whole })
    }

    fn subscript(&self, index: Value) -> Option<Evolution> {
        self.induction.of(index).filter(|index| index.ty() == INDEX)
    }

    fn may_equal(&self, [a, b]: [&Evolution; 2], blocks: [Block; 2], order: &[(Loop, Direction)]) -> bool {
        let mut rounds: SmallVec<[Loop; 4]> = a.terms().chain(b.terms()).filter_map(|(term, _)| term.round).collect();
        rounds.sort_unstable();
        rounds.dedup();
        let is_fixed = |(term, _): (Term, i64)| term.factor.is_none_or(|value| self.induction.is_outside(value));
        let offset = rounds.iter().fold(a.plus(-1, b), |sum, &each| sum.start(each)).as_number();
        let Some(offset) = offset.filter(|_| a.terms().chain(b.terms()).all(is_fixed)) else { return true };

        let (mut least, mut most, mut divisor) = (i128::from(offset), i128::from(offset), 0);
        for each in rounds {
            let direction = order.iter().find(|&&(listed, _)| listed == each).map(|&(_, direction)| direction);
            if direction == Some(Direction::Same) && a.step(each) == b.step(each) {
                continue;
            }
            let [Some(x), Some(y)] = [a, b].map(|side| side.step(each).as_number().map(i128::from)) else {
                return true;
            };
            let last = i128::from(self.last_round(each, blocks));
            // The difference is linear, so it is least and most at a corner of the pairs of rounds.
            let corners: &[(i128, i128)] = match direction {
                None => &[(0, 0), (0, last), (last, 0), (last, last)],
                Some(Direction::Same) => &[(0, 0), (last, last)],
                Some(_) if last == 0 => return false,
                Some(Direction::Earlier) => &[(0, 1), (0, last), (last - 1, last)],
                Some(Direction::Later) => &[(1, 0), (last, 0), (last, last - 1)],
            };
            let differences = corners.iter().map(|(first, second)| x * first - y * second);
            least += differences.clone().fold(i128::MAX, i128::min);
            most += differences.fold(i128::MIN, i128::max);
            divisor = gcd(divisor, if direction == Some(Direction::Same) { x - y } else { gcd(x, y) });
        }
        let period = 1 << INDEX.bits();
        let may_wrap = least <= -period || most >= period;
        let divisor = if may_wrap { gcd(divisor, period) } else { divisor };
        most.div_euclid(period) * period >= least && (divisor == 0 || i128::from(offset) % divisor == 0)
    }

    /// The last round of a loop that either block sees.
    fn last_round(&self, of: Loop, blocks: [Block; 2]) -> u64 {
        let induction @ Induction { dominators, loops, .. } = Induction { nest: of, ..self.induction };
        let counted = induction.exit_test().and_then(|test| {
            let is_after = |block| block != test.block && dominators.dominates(test.block, block);
            let misses_last = blocks.into_iter().all(|block| loops.contains(of, block) && is_after(block));
            Some(test.successes()?.saturating_sub(misses_last.into()))
        });
        counted.map_or(LAST_ROUND, |last| last.min(LAST_ROUND))
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use dxil_shader::{Stage, Version};

    use super::*;
    use crate::induction::tests::with_outer_loop;

    /// Every conflict that walking through the rounds finds is admitted, and most others are ruled out.
    #[test]
    fn agrees_with_walking_through_the_rounds() {
        let (mut random, facts) = (fastrand::Rng::with_seed(1), Facts::new(Stage::Library, Version::new(6, 5)));
        let (mut absent, mut ruled_out) = (0, 0);
        for _ in 0..300 {
            let ([a, b, c, d, e], [rows, columns]) =
                ([0; 5].map(|_| random.i32(-3..5)), [0; 2].map(|_| random.i32(1..5)));
            let code = format!(
                "define void @f([64 x i32]* %array) {{
                entry:
                  br label %outer
                outer:
                  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
                  br label %inner
                inner:
                  %j = phi i32 [ 0, %outer ], [ %j.next, %round ]
                  %more = icmp slt i32 %j, {columns}
                  br i1 %more, label %round, label %latch
                round:
                  %ia = mul i32 %i, {a}
                  %jb = mul i32 %j, {b}
                  %from = add i32 %ia, %jb
                  %ic = mul i32 %i, {c}
                  %jd = mul i32 %j, {d}
                  %sum = add i32 %ic, %jd
                  %to = add i32 %sum, {e}
                  %p = getelementptr [64 x i32], [64 x i32]* %array, i32 0, i32 %from
                  %q = getelementptr [64 x i32], [64 x i32]* %array, i32 0, i32 %to
                  %x = load i32, i32* %p
                  store i32 %x, i32* %q
                  %j.next = add i32 %j, 1
                  br label %inner
                latch:
                  %i.next = add i32 %i, 1
                  %again = icmp ne i32 %i.next, {rows}
                  br i1 %again, label %outer, label %done
                done:
                  ret void
                }}"
            );
            with_outer_loop(&code, |induction| {
                let dependences = Dependences { induction, facts: &facts };
                let (accesses, inner) = (dependences.accesses(), induction.loops.all().next().unwrap());
                let rounds = || (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j)));
                let way = |first: i32, second: i32| Direction::ALL[(first.cmp(&second) as i8 + 1) as usize];
                for ways in Direction::ALL.into_iter().flat_map(|outer| Direction::ALL.map(|inner| [outer, inner])) {
                    let meets = rounds().any(|(i, j)| {
                        rounds().any(|(k, l)| [way(i, k), way(j, l)] == ways && a * i + b * j == c * k + d * l + e)
                    });
                    let order = [(induction.nest, ways[0]), (inner, ways[1])];
                    let admitted = dependences.may_conflict(&accesses[0], &accesses[1], &order);
                    assert!(admitted || !meets, "{ways:?} in\n{code}");
                    (absent, ruled_out) = (absent + u32::from(!meets), ruled_out + u32::from(!admitted));
                }
            });
        }
        assert!(ruled_out * 4 > absent * 3, "{ruled_out} of {absent}");
    }
}
