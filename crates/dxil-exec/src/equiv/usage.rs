//! What the code does with an input, which suggests values that get somewhere.

use dxil_ir::{BinaryOp, Body, CastOp, Context, Inst, Op, Scalar, Value};
use dxil_shader::{DxCall, DxOp, Shader};

use crate::Origin;

/// How many instructions are looked at.
const HORIZON: usize = 48;

/// How an input is used.
#[derive(Clone, Debug, Default)]
pub(super) struct Usage {
    /// The floats that an integer holds the bits of.
    pub holds: Option<Scalar>,
    /// Whether it is taken apart bit by bit.
    pub is_bits: bool,
    /// The bits that decide how often a loop runs.
    pub loop_bits: u64,
    /// For some sets of bits, the constants that they are compared with, shifted into place.
    pub choices: Vec<(u64, Vec<u64>)>,
    /// The floats that it is compared with.
    pub thresholds: Vec<f64>,
}

/// A value that comes from the input.
#[derive(Clone, Copy)]
struct Trail {
    inst: Inst,
    /// The input's bits that the value depends on.
    mask: u64,
    /// How far they have been shifted down; `None` once other arithmetic has changed them.
    shift: Option<u32>,
}

impl Usage {
    pub fn of(shader: &Shader, origin: Origin) -> Self {
        let (cx, body) = (&shader.module.cx, &shader.module.bodies[origin.func]);
        let whole = |inst| Trail { inst, mask: u64::MAX, shift: Some(0) };
        let mut trails = vec![whole(origin.inst)];
        if cx.types.as_struct(body[origin.inst].ty).is_some() {
            // All elements of a vector are in the first member.
            let is_wanted = |&user: &Inst| match body[user].op {
                Op::ExtractValue(path) => {
                    path.as_single() == Some(origin.component) || cx.types.vector_len(body[user].ty).is_some()
                }
                _ => false,
            };
            trails = body.users(origin.inst).filter(is_wanted).map(whole).collect();
        }
        let (mut usage, mut next) = (Self::default(), 0);
        while let Some(&trail) = trails.get(next).filter(|_| next < HORIZON) {
            for user in body.users(trail.inst).take(HORIZON) {
                if let Some(onward) = usage.follow(cx, body, trail, user)
                    && trails.iter().all(|known| known.inst != user)
                {
                    trails.push(onward);
                }
            }
            next += 1;
        }
        usage
    }

    /// Notes what `user` does with a trail's value, and says whether its own result is worth following.
    fn follow(&mut self, cx: &Context, body: &Body, trail: Trail, user: Inst) -> Option<Trail> {
        let operands = body.operands(user);
        let other = operands.iter().copied().find(|&operand| operand != trail.inst);
        let constant = other.and_then(|other| cx.bits(other));
        let (same, changed) = (Trail { inst: user, ..trail }, Trail { inst: user, shift: None, ..trail });
        let is_exact = trail.shift.is_some();
        match (body[user].op, trail.shift, constant) {
            (Op::Compare(predicate), ..) => {
                if predicate.is_float() {
                    self.thresholds.extend(other.and_then(|other| cx.float_value(other)).filter(|_| is_exact));
                } else {
                    self.choose(trail, constant);
                }
                if is_counter(body, other?) || constant.is_some() && is_counter(body, trail.inst.into()) {
                    self.loop_bits |= trail.mask;
                }
                None
            }
            (Op::Switch, ..) => {
                body.switch_cases(user).for_each(|(case, _)| self.choose(trail, cx.bits(case)));
                None
            }
            (Op::Binary(BinaryOp::LShr | BinaryOp::AShr), Some(shift), Some(count))
                if shift + (count as u32 & 63) < 64 =>
            {
                self.is_bits = true;
                let shift = shift + (count as u32 & 63);
                Some(Trail { mask: trail.mask & u64::MAX << shift, shift: Some(shift), ..same })
            }
            (Op::Binary(BinaryOp::And), Some(shift), Some(mask)) => {
                self.is_bits = true;
                Some(Trail { mask: trail.mask & mask << shift, ..same })
            }
            (Op::Cast(CastOp::Bitcast), Some(_), _) => {
                self.holds = self.holds.or(cx.types.scalar(cx.types.lane(body[user].ty)).filter(|ty| ty.is_float()));
                Some(same)
            }
            (
                Op::Cast(CastOp::ZExt | CastOp::SExt | CastOp::Trunc | CastOp::FpExt | CastOp::FpTrunc)
                | Op::ExtractElement
                | Op::Phi,
                ..,
            ) => Some(same),
            (Op::Select, ..) => (operands[0] != trail.inst).then_some(same),
            (Op::Binary(op), ..) => {
                self.is_bits |= is_exact && matches!(op, BinaryOp::And | BinaryOp::Xor | BinaryOp::LShr);
                Some(changed)
            }
            (Op::Cast(_), ..) => Some(changed),
            _ => match DxCall::of(cx, body, user)?.op {
                DxOp::LegacyF16ToF32 if is_exact => {
                    self.holds = Some(Scalar::F16);
                    None
                }
                DxOp::MakeDouble if is_exact => {
                    self.holds = Some(Scalar::F32);
                    None
                }
                DxOp::Unpack4x8
                | DxOp::Dot4AddI8Packed
                | DxOp::Dot4AddU8Packed
                | DxOp::Msad
                | DxOp::Ubfe
                | DxOp::Ibfe
                | DxOp::Countbits => {
                    self.is_bits |= is_exact;
                    None
                }
                DxOp::WaveReadLaneFirst | DxOp::FAbs | DxOp::Saturate => Some(same),
                DxOp::UMax | DxOp::IMax | DxOp::UMin | DxOp::IMin | DxOp::WaveActiveOp => Some(same),
                _ => None,
            },
        }
    }

    fn choose(&mut self, trail: Trail, constant: Option<u64>) {
        let (Some(shift), Some(constant)) = (trail.shift, constant) else { return };
        match self.choices.iter_mut().find(|(mask, _)| *mask == trail.mask) {
            Some((_, values)) => values.push(constant << shift),
            None => self.choices.push((trail.mask, vec![constant << shift])),
        }
    }
}

/// Whether `value` is a phi that is stepped by its own sum, or that sum.
fn is_counter(body: &Body, value: Value) -> bool {
    let steps = |sum: Value, phi: Value| {
        matches!(body.definition(sum), Some((Op::Binary(_), operands)) if operands.contains(&phi))
            && matches!(body.definition(phi), Some((Op::Phi, operands)) if operands.contains(&sum))
    };
    body.definition(value)
        .is_some_and(|(_, operands)| operands.iter().any(|&other| steps(value, other) || steps(other, value)))
}
