//! Copies of a shader in which one instruction is changed, as a faulty pass might change it.
//!
//! Nothing is done to weed out mutants that happen to mean the same, so the share that is caught is a lower bound.

use std::collections::BTreeSet;

use dxil::ir::{BinaryOp, Block, Body, CastOp, Context, FieldPath, Func, Inst, InstData, Op, Predicate, Value};
use dxil::shader::{DxCall, DxOp, Effect, OpType, Param, Shader};
use fastrand::Rng;

/// What is done to an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// It becomes another of its kind: a different operator, comparison, member or DXIL operation.
    Operation,
    /// A constant operand gets another value.
    Constant,
    /// An operand becomes another value of its type from earlier in the block.
    Operand,
    /// Two operands whose order matters change places.
    Swap,
    /// A store, or another instruction that only has an effect, is dropped.
    Removal,
}

pub struct Mutant {
    pub shader: Shader,
    pub func: Func,
    pub inst: Inst,
    pub change: Change,
}

/// How often a change is tried on a random instruction before the shader counts as having none to offer.
const ATTEMPTS: usize = 200;

/// Mutants of the instructions in `blocks`. Each instruction and each change that fits it is equally likely.
pub fn of<'a>(
    shader: &'a Shader,
    blocks: &BTreeSet<(Func, Block)>,
    random: &'a mut Rng,
) -> impl Iterator<Item = Mutant> + 'a {
    let places: Vec<(Func, Inst)> = blocks
        .iter()
        .flat_map(|&(func, block)| shader.module.bodies[func].insts(block).map(move |inst| (func, inst)))
        .collect();
    std::iter::from_fn(move || {
        let mut copy = shader.clone();
        let (func, inst, change) = (0..ATTEMPTS).find_map(|_| {
            let &(func, inst) = random.choice(&places)?;
            let change =
                random.choice([Change::Operation, Change::Constant, Change::Operand, Change::Swap, Change::Removal])?;
            apply(&mut copy.module.cx, &mut copy.module.bodies[func], inst, change, random)?;
            Some((func, inst, change))
        })?;
        Some(Mutant { shader: copy, func, inst, change })
    })
}

/// `None`, with nothing changed, if the change does not fit the instruction.
fn apply(cx: &mut Context, body: &mut Body, inst: Inst, change: Change, random: &mut Rng) -> Option<()> {
    let (data, operands) = (body[inst], body.operands(inst).to_vec());
    let call = DxCall::of(cx, body, inst).map(|call| call.op);
    let inputs = data_operands(cx, body, inst, call);
    match change {
        Change::Operation => match call {
            Some(op) => {
                let is_sibling = |other: &&DxOp| **other != op && other.info().class == op.info().class;
                let sibling = random.choice(DxOp::ALL.iter().filter(is_sibling).collect::<Vec<_>>())?;
                let overload = DxCall::of(cx, body, inst)?.overload(cx);
                let overloads = sibling.info().overloads;
                (overloads.count() == 0 || overloads.allows(&cx.types, 0, overload)).then_some(())?;
                body.set_operand(inst, 0, cx.u32(sibling.info().opcode).into());
            }
            None => {
                let op = other_operation(cx, body, inst, random).filter(|&op| op != data.op)?;
                let flags = if let Op::Binary(op) = op { data.flags & op.possible_flags() } else { data.flags };
                body.set_data(inst, InstData { op, flags, ..data });
            }
        },
        Change::Constant => {
            let position = random.choice(inputs)?;
            let (bits, ty) = (cx.bits(operands[position])?, cx.type_of(body, operands[position]));
            let other = match cx.float_value(operands[position]) {
                Some(value) => cx.float(ty, if value == 0.0 { 1.0 } else { value * random.choice([0.5, 1.25, -1.0])? }),
                None => cx.scalar(ty, bits.wrapping_add_signed(random.choice([1, -1])?)),
            };
            // A phi has to give the same value for each edge from one block.
            (data.op != Op::Phi || operands.iter().filter(|&&source| source == operands[position + 1]).count() == 1)
                .then_some(())?;
            body.set_operand(inst, position, other.into());
        }
        Change::Operand => {
            let position = random.choice(inputs).filter(|_| data.op != Op::Phi)?;
            let (old, ty) = (operands[position], cx.type_of(body, operands[position]));
            let earlier = body.insts(body.block_of(inst)).take_while(|&other| other != inst);
            let fitting: Vec<Inst> = earlier.filter(|&other| body[other].ty == ty && old != other).collect();
            body.set_operand(inst, position, random.choice(fitting)?.into());
        }
        Change::Swap => {
            let first = match data.op {
                Op::Binary(op) if !op.is_commutative() => 0,
                Op::Compare(predicate) if predicate.swapped() != predicate => 0,
                Op::Select | Op::CondBr => 1,
                _ => return None,
            };
            (operands[first] != operands[first + 1]).then_some(())?;
            body.set_operand(inst, first, operands[first + 1]);
            body.set_operand(inst, first + 1, operands[first]);
        }
        Change::Removal => {
            let has_effect = call.map_or(matches!(data.op, Op::Store(_) | Op::AtomicRmw(..)), |op| {
                op.info().effect >= Effect::WritesResource
            });
            (has_effect && !body.is_used(inst)).then(|| body.remove(inst))?;
        }
    }
    Some(())
}

/// The positions of the scalar operands that are data, rather than part of what the instruction is.
fn data_operands(cx: &Context, body: &Body, inst: Inst, call: Option<DxOp>) -> Vec<usize> {
    let is_data = |&(position, &value): &(usize, &Value)| {
        let is_scalar = cx.types.scalar(cx.type_of(body, value)).is_some() && !cx.is_undef(value);
        is_scalar
            && match (call, body[inst].op) {
                (Some(op), _) => {
                    position.checked_sub(1).map(|position| &op.info().params[position]).is_some_and(|param| {
                        let is_name =
                            matches!(param.name, Param::RangeId | Param::RayQueryHandle | Param::NonUniformIndex);
                        !param.constant && param.ty != OpType::I8 && !is_name
                    })
                }
                (_, Op::Gep) => !value.is_const(),
                (_, Op::Switch) => position == 0,
                (_, Op::Alloca(_)) => false,
                _ => true,
            }
    };
    body.operands(inst).iter().enumerate().filter(is_data).map(|(position, _)| position).collect()
}

fn other_operation(cx: &Context, body: &Body, inst: Inst, random: &mut Rng) -> Option<Op> {
    Some(match body[inst].op {
        Op::Binary(op) => Op::Binary(*random.choice(BinaryOp::ALL).filter(|other| other.is_float() == op.is_float())?),
        Op::Compare(own) => {
            Op::Compare(*random.choice(Predicate::ALL).filter(|other| other.is_float() == own.is_float())?)
        }
        Op::Cast(CastOp::ZExt) => Op::Cast(CastOp::SExt),
        Op::Cast(CastOp::SExt) => Op::Cast(CastOp::ZExt),
        Op::Cast(CastOp::FpToSi) => Op::Cast(CastOp::FpToUi),
        Op::Cast(CastOp::SiToFp) => Op::Cast(CastOp::UiToFp),
        Op::ExtractValue(_) => {
            let (aggregate, index) = (cx.type_of(body, body.operands(inst)[0]), random.u16(..4));
            (cx.types.member(aggregate, index.into())? == body[inst].ty)
                .then(|| Op::ExtractValue(FieldPath::single(index)))?
        }
        _ => return None,
    })
}
