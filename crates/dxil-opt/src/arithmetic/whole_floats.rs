//! Float arithmetic on small whole numbers is integer arithmetic, without the conversions.
//!
//! ```text
//! %f = uitofp i32 %column to float          ; below 8
//! %g = fmul float %f, 3.0              =>      %i = mul i32 %column, 3
//! %i = fptosi float %g to i32
//! ```
//!
//! Every step is exact, so this holds for `precise` code too.

use dxil_analysis::{FunctionUnit, Group, Pass, PassOption, Ranges, Run};
use dxil_ir::{BinaryOp, Builder, CastOp, Emit, Inst, Op, Predicate, Scalar, Type, Value};

use crate::edit::remove_dead;

pub(crate) static FLOAT2INT: Pass = Pass {
    name: "float2int",
    group: Group::Optimize,
    summary: "Does float arithmetic on small whole numbers in integers",
    options: &[PassOption::ignored("float2int-max-integer-bw")],
    run: Run::Function(convert_to_integers),
};

/// A float holds every whole number up to this one.
const LARGEST_EXACT: i64 = 1 << f32::MANTISSA_DIGITS;
const DEPTH: u32 = 4;

fn convert_to_integers(unit: &mut FunctionUnit<'_>) {
    let threads = unit.entry().and_then(|entry| entry.threads);
    let FunctionUnit { cx, body, facts, .. } = unit;
    let ends_in_integer =
        |&inst: &Inst| matches!(body[inst].op, Op::Cast(CastOp::FpToSi | CastOp::FpToUi) | Op::Compare(_));
    for inst in body.all_insts().filter(ends_in_integer).collect::<Vec<_>>() {
        if !body.contains(inst) {
            continue;
        }
        let of = |value| bounds(Ranges { cx, body, threads }, value, DEPTH);
        let predicate = match (body[inst].op, body.operands(inst)) {
            (Op::Cast(op), &[value])
                if body[inst].ty == Type::I32 && of(value).is_some_and(|(min, _)| op == CastOp::FpToSi || min >= 0) =>
            {
                None
            }
            (Op::Compare(predicate), &[a, b])
                if signed_twin(predicate).is_some() && of(a).is_some() && of(b).is_some() =>
            {
                signed_twin(predicate)
            }
            _ => continue,
        };
        let operands = body.operands(inst).to_vec();
        let mut build = Builder::before(cx, body, inst);
        let integers: Vec<Value> = operands.iter().map(|&operand| as_integer(&mut build, operand)).collect();
        let value = predicate.map_or(integers[0], |predicate| build.compare(predicate, integers[0], integers[1]));
        body.replace_uses(inst.into(), value);
        remove_dead(cx, facts, body, &mut vec![inst]);
    }
}

fn signed_twin(predicate: Predicate) -> Option<Predicate> {
    use Predicate::*;
    Some(match predicate {
        FOeq | FUeq => Eq,
        FOne | FUne => Ne,
        FOgt | FUgt => Sgt,
        FOge | FUge => Sge,
        FOlt | FUlt => Slt,
        FOle | FUle => Sle,
        _ => return None,
    })
}

/// The bounds of a float that is always a small whole number, and that nothing else needs as a float.
fn bounds(ranges: Ranges<'_>, value: Value, depth: u32) -> Option<(i64, i64)> {
    let Ranges { cx, body, .. } = ranges;
    if cx.type_of(body, value) != Type::F32 {
        return None;
    }
    let (min, max) = match (cx.float_value(value), body.definition(value)) {
        (Some(number), _) if number.fract() == 0.0 => (number as i64, number as i64),
        (_, Some((Op::Cast(op @ (CastOp::SiToFp | CastOp::UiToFp)), &[source])))
            if cx.type_of(body, source) == Type::I32 =>
        {
            let range =
                Some(ranges.of(source, Scalar::Int(32))).filter(|range| op == CastOp::SiToFp || range.is_natural())?;
            (range.min, range.max)
        }
        (_, Some((Op::Binary(op), &[a, b]))) if body.sole_user(value).is_some() => {
            let ((a_min, a_max), (b_min, b_max)) =
                (bounds(ranges, a, depth.checked_sub(1)?)?, bounds(ranges, b, depth - 1)?);
            let corners = [a_min * b_min, a_min * b_max, a_max * b_min, a_max * b_max];
            match op {
                BinaryOp::FAdd => (a_min + b_min, a_max + b_max),
                BinaryOp::FSub => (a_min - b_max, a_max - b_min),
                BinaryOp::FMul => (*corners.iter().min()?, *corners.iter().max()?),
                _ => return None,
            }
        }
        _ => return None,
    };
    (-LARGEST_EXACT <= min && max <= LARGEST_EXACT).then_some((min, max))
}

/// The integer twin of a value that has [`bounds`].
fn as_integer(build: &mut Builder<'_>, value: Value) -> Value {
    match build.body.definition(value) {
        Some((Op::Binary(op), &[a, b])) => {
            let (a, b) = (as_integer(build, a), as_integer(build, b));
            let twin = match op {
                BinaryOp::FAdd => BinaryOp::Add,
                BinaryOp::FSub => BinaryOp::Sub,
                _ => BinaryOp::Mul,
            };
            build.binary(twin, a, b)
        }
        Some((_, operands)) => operands[0],
        None => build.u32(build.cx.float_value(value).unwrap_or_default() as i32 as u32),
    }
}
