//! HLSL's intrinsics and methods.
//!
//! [`table`] has a row for each, which names one of the [`patterns`] or a small function. A formula is written once,
//! for one number, and runs on each component or on a whole native vector. It has the operations of DXC's, in their
//! order, so that both round alike.
//!
//! A function that answers `None` was given arguments that no front end writes.

mod atomics;
mod bits;
mod formulas;
mod geometry;
mod late;

mod patterns;
mod power;
mod rays;
mod table;
mod tessellation;
mod waves;

use dxil_ir::{Type, Value};
use dxil_shader::HlCall;
pub(crate) use late::resolve;

use crate::translate::{Components, Lowered, Lowering};

/// The result of a `dx.hl.op` call of type `ty`.
pub(crate) fn lower(l: &mut Lowering<'_>, call: HlCall<'_>, ty: Type) -> Lowered {
    let problem = match call.intrinsic() {
        None => format!("intrinsic {} is unknown: it comes from a newer compiler", call.opcode),
        Some(intrinsic) if intrinsic.has_moved() => format!(
            "intrinsic {} is a preview whose number differs between releases of DXC (`{intrinsic}` in 1.9.2607)",
            call.opcode
        ),
        Some(intrinsic) => match table::lower(l, intrinsic, Call { args: call.args, ty }) {
            Some(lowered) => return lowered,
            None => format!("DXIL has no `{intrinsic}` with these arguments"),
        },
    };
    l.fail(problem).into()
}

/// The high-level arguments and result type of an intrinsic.
#[derive(Clone, Copy)]
struct Call<'a> {
    args: &'a [Value],
    ty: Type,
}

impl Call<'_> {
    fn arg(self, position: usize) -> Option<Value> {
        self.args.get(position).copied()
    }

    /// The call without its first `count` arguments.
    fn skip(self, count: usize) -> Option<Self> {
        Some(Self { args: self.args.get(count..)?, ..self })
    }

    /// The components of an argument, fit for arithmetic.
    fn numbers(self, l: &mut Lowering<'_>, position: usize) -> Option<Components> {
        let mut components = l.components(self.arg(position)?);
        l.define_all(&mut components);
        (!components.is_empty()).then_some(components)
    }

    /// The same, of an argument that has `N`.
    fn exactly<const N: usize>(self, l: &mut Lowering<'_>, position: usize) -> Option<[Value; N]> {
        self.numbers(l, position)?[..].try_into().ok()
    }

    /// The same, of a scalar.
    fn number(self, l: &mut Lowering<'_>, position: usize) -> Option<Value> {
        self.exactly(l, position).map(|[number]| number)
    }

    /// An argument in one piece: a native vector, or a scalar.
    fn whole(self, l: &mut Lowering<'_>, position: usize) -> Option<Value> {
        let old = self.arg(position)?;
        if !l.is_native(l.old_type(old)) {
            return self.number(l, position);
        }
        let vector = l.vector(old);
        Some(l.defined(vector))
    }

    /// Writes to an `out` parameter. A matrix is given by rows.
    fn output(self, l: &mut Lowering<'_>, position: usize, content: impl Into<Lowered>) -> Option<()> {
        let pointer = self.arg(position)?;
        l.write_by_rows(pointer, content.into());
        Some(())
    }
}

fn components<const N: usize>(values: [Value; N]) -> Option<Lowered> {
    Some(Components::from_slice(&values).into())
}
