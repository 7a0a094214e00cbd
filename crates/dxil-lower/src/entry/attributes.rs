//! `EvaluateAttribute*` and `GetAttributeAtVertex`, which take a value but mean the input that it came from.
//!
//! Which input that is shows only once variables are values. Until then a marker stands for its element:
//!
//! ```text
//! %uv = loadInput(2, 0, 1)
//! %element = dx.lower.input(%uv)                =>      evalCentroid(2, 0, 1)
//! evalCentroid(%element, undef, undef)
//! ```

use dxil_ir::{Body, CastOp, Context, Emit, Inst, Type, Value};
use dxil_shader::{DxCall, DxOp, EmitDx};

use crate::markers::Marker;
use crate::translate::{Components, Lowered, Lowering};

const INPUT: Marker = Marker("dx.lower.input.");

/// `op` on each component of `attribute`. `place` is the sample, offset or vertex, if `op` has any. Both are high-level.
pub(super) fn evaluate(l: &mut Lowering<'_>, op: DxOp, attribute: Value, place: Option<Value>) -> Lowered {
    let mut place = place.map(|place| l.components(place)).unwrap_or_default();
    if op == DxOp::AttributeAtVertex {
        place.iter_mut().for_each(|vertex| *vertex = l.cast(CastOp::Trunc, *vertex, Type::I8));
    }
    let mut components = l.components(attribute);
    for component in &mut components {
        let ty = l.type_of(*component);
        if !op.info().overloads.allows(&l.cx().types, 0, ty) {
            return l.fail("an attribute of this type cannot be evaluated").into();
        }
        let marker = INPUT.pure(l.build.cx, ty, Type::I32, &[ty]);
        let address = [l.call(marker, &[*component]), l.undef(Type::I32), l.undef(Type::I8)];
        *component = l.dx(op, ty, &address.into_iter().chain(place.iter().copied()).collect::<Components>());
    }
    components.into()
}

/// Replaces markers with the addresses of their inputs, and gives one for which that cannot be done yet.
pub(super) fn resolve(cx: &Context, body: &mut Body) -> Option<Inst> {
    let mut unresolved = None;
    for marker in INPUT.calls(cx, body) {
        let input = body.operands(marker).first().and_then(|&value| DxCall::of(cx, body, value));
        let users: Vec<Inst> = body.users(marker).collect();
        let evaluates = |&user: &Inst| matches!(DxCall::of(cx, body, user), Some(DxCall { args: [_, _, _, ..], .. }));
        match input {
            Some(DxCall { op: DxOp::LoadInput, args: &[element, row, column, _], .. })
                if users.iter().all(evaluates) =>
            {
                for user in users {
                    (1..).zip([element, row, column]).for_each(|(position, it)| body.set_operand(user, position, it));
                }
                body.remove(marker);
            }
            _ => unresolved = unresolved.or(Some(marker)),
        }
    }
    unresolved
}
