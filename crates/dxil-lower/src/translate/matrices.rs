//! The operators, casts and subscripts of matrices, which the front end leaves as calls.

use dxil_analysis::pointer_base;
use dxil_ir::{BinaryOp, Emit, Predicate, Type, Value};
use dxil_shader::{HlBinary, HlCall, HlCast, HlMatrixAccess, HlSubscript, HlUnary, Orientation};

use super::{Components, LeafKind, Lowered, Lowering, Place, Step};

/// `components`, which are `rows` rows one after another, by columns.
pub(crate) fn transposed(components: &[Value], rows: u32) -> Components {
    let columns = components.len() / rows.max(1) as usize;
    (0..columns).flat_map(|column| components.iter().skip(column).step_by(columns).copied()).collect()
}

impl Lowering<'_> {
    /// The rows and columns of a matrix type.
    pub fn matrix_size(&self, ty: Type) -> Option<(u32, u32)> {
        match self.shapes().leaf(ty)?.kind {
            LeafKind::Matrix { rows, columns, .. } => Some((rows, columns)),
            _ => None,
        }
    }

    pub(super) fn matrix_access(&mut self, access: HlMatrixAccess, args: &[Value], ty: Type) -> Option<Lowered> {
        use HlMatrixAccess::*;
        let place = self.place(*args.first()?);
        Some(match access {
            ColumnMajorLoad | RowMajorLoad => {
                let place = place.oriented(access == RowMajorLoad);
                let components = self.read_components(&place);
                self.registers_from_memory(components, ty).into()
            }
            ColumnMajorStore | RowMajorStore => {
                let components = self.components(*args.get(1)?);
                self.write(&place.oriented(access == RowMajorStore), components.clone());
                components.into()
            }
        })
    }

    /// Writes a result where the old `pointer` points, without having been told how a matrix is stored there.
    pub fn write_by_rows(&mut self, pointer: Value, content: Lowered) {
        let place = self.place(pointer);
        let Some((rows, _)) = self.matrix_size(place.ty).filter(|_| place.picked.is_none()) else {
            return self.write(&place, content);
        };
        let (by_rows, components) = (self.is_stored_by_rows(pointer, &place), self.split(content));
        self.write(&place.oriented(by_rows), if by_rows { components } else { transposed(&components, rows) });
    }

    /// A field's annotation tells, and of a variable only the other accesses do.
    fn is_stored_by_rows(&self, mut pointer: Value, place: &Place) -> bool {
        let field = place.path.iter().rev().find_map(|step| match *step {
            Step::Field { of, index } => Some((of, index as usize)),
            Step::Element { .. } => None,
        });
        if let Some((of, index)) = field {
            let annotation = self.facts.annotations.of_struct(of);
            let matrix = annotation.and_then(|it| it.fields.get(index)?.matrix);
            return matrix.is_some_and(|matrix| matrix.orientation == Orientation::RowMajor);
        }
        let cx = self.cx();
        pointer = pointer_base(cx, self.source, pointer);
        self.source.all_insts().filter_map(|inst| HlCall::of(cx, self.source, inst)).any(|call| {
            (matches!(call.matrix_access(), Some(HlMatrixAccess::RowMajorLoad | HlMatrixAccess::RowMajorStore))
                || matches!(call.subscript(), Some(HlSubscript::RowMajorRow | HlSubscript::RowMajorElements)))
                && call.args.first().is_some_and(|&other| pointer_base(cx, self.source, other) == pointer)
        })
    }

    pub(super) fn component_subscript(&mut self, subscript: HlSubscript, args: &[Value]) -> Option<Lowered> {
        let (&pointer, indices) = args.split_first()?;
        let mut place = self.place(pointer);
        let positions: Components = match (subscript, indices) {
            (HlSubscript::ColumnMajorElements | HlSubscript::RowMajorElements, &[all]) => self.components(all),
            _ => indices.iter().map(|&index| self.index(index)).collect(),
        };
        place.picked = Some(match place.picked.take() {
            Some(picked) => positions.iter().map(|&position| self.choose(&picked, position)).collect(),
            None => positions,
        });
        if subscript != HlSubscript::Vector {
            place = place.oriented(matches!(subscript, HlSubscript::RowMajorRow | HlSubscript::RowMajorElements));
        }
        self.shapes().leaf(place.ty).map(|_| place.into())
    }

    pub(super) fn matrix_cast(&mut self, cast: HlCast, old: Value, to: Type) -> Option<Lowered> {
        let (from, count) = (self.old_type(old), self.leaf(to).count as usize);
        let mut components = self.components(old);
        match (cast, self.matrix_size(from), self.matrix_size(to)) {
            (HlCast::ColumnsToRows, Some((_, columns)), _) => components = transposed(&components, columns),
            (HlCast::RowsToColumns, Some((rows, _)), _) => components = transposed(&components, rows),
            (_, Some((_, had)), Some((_, kept))) if kept < had => {
                components = components.chunks(had as usize).flat_map(|row| &row[..kept as usize]).copied().collect();
            }
            _ => {}
        }
        components.truncate(count);
        let from_unsigned = matches!(cast, HlCast::FromUnsigned | HlCast::UnsignedToUnsigned);
        let to_unsigned = matches!(cast, HlCast::ToUnsigned | HlCast::UnsignedToUnsigned);
        let element = self.component_type(to);
        components.iter_mut().for_each(|it| *it = self.convert(*it, from_unsigned, element, to_unsigned));
        if let [only] = components[..] {
            components.resize(count, only);
        }
        (components.len() == count).then_some(components.into())
    }

    pub(super) fn matrix_unary(&mut self, op: HlUnary, old: Value) -> Lowered {
        let mut components = self.components(old);
        components.iter_mut().for_each(|component| *component = self.unary(op, *component));
        components.into()
    }

    fn unary(&mut self, op: HlUnary, value: Value) -> Value {
        use HlUnary::*;
        let (ty, cx) = (self.type_of(value), &mut *self.build.cx);
        let is_float = cx.types.is_float(ty);
        let (zero, one) = (cx.zero(ty).into(), if is_float { cx.float(ty, 1.0) } else { cx.scalar(ty, 1) }.into());
        match op {
            Plus => value,
            Minus => self.binary_operator(HlBinary::Sub, zero, value),
            PreIncrement | PostIncrement => self.binary_operator(HlBinary::Add, value, one),
            PreDecrement | PostDecrement => self.binary_operator(HlBinary::Sub, value, one),
            Not => {
                let ones = cx.scalar(ty, u64::MAX).into();
                self.binary_operator(HlBinary::Xor, value, ones)
            }
            LogicalNot => {
                let value = self.defined(value);
                self.compare(if is_float { Predicate::FUeq } else { Predicate::Eq }, value, zero)
            }
        }
    }

    pub(super) fn matrix_binary(&mut self, op: HlBinary, left: Value, right: Value) -> Lowered {
        let pairs = self.components(left).into_iter().zip(self.components(right));
        Lowered::Components(pairs.map(|(left, right)| self.binary_operator(op, left, right)).collect())
    }

    fn binary_operator(&mut self, op: HlBinary, left: Value, right: Value) -> Value {
        use {BinaryOp as B, HlBinary::*, Predicate as P};
        let (left, right, ty) = (self.defined(left), self.defined(right), self.type_of(left));
        let is_float = self.cx().types.is_float(ty);
        let arithmetic = |l: &mut Self, integer, float| l.binary(if is_float { float } else { integer }, left, right);
        let comparison = |l: &mut Self, integer, float| l.compare(if is_float { float } else { integer }, left, right);
        match op {
            Add => arithmetic(self, B::Add, B::FAdd),
            Sub => arithmetic(self, B::Sub, B::FSub),
            Mul => arithmetic(self, B::Mul, B::FMul),
            Div => arithmetic(self, B::SDiv, B::FDiv),
            Rem => arithmetic(self, B::SRem, B::FRem),
            UDiv => self.binary(B::UDiv, left, right),
            URem => self.binary(B::URem, left, right),
            And => self.binary(B::And, left, right),
            Or => self.binary(B::Or, left, right),
            Xor => self.binary(B::Xor, left, right),
            Shl => self.binary(B::Shl, left, right),
            Shr => self.binary(B::AShr, left, right),
            UShr => self.binary(B::LShr, left, right),
            Lt => comparison(self, P::Slt, P::FOlt),
            Gt => comparison(self, P::Sgt, P::FOgt),
            Le => comparison(self, P::Sle, P::FOle),
            Ge => comparison(self, P::Sge, P::FOge),
            Eq => comparison(self, P::Eq, P::FOeq),
            Ne => comparison(self, P::Ne, P::FOne),
            ULt => self.compare(P::Ult, left, right),
            UGt => self.compare(P::Ugt, left, right),
            ULe => self.compare(P::Ule, left, right),
            UGe => self.compare(P::Uge, left, right),
            LogicalAnd | LogicalOr => {
                let zero = self.zero(ty);
                let [left, right] = [left, right].map(|side| self.binary_operator(Ne, side, zero));
                self.binary(if op == LogicalAnd { B::And } else { B::Or }, left, right)
            }
        }
    }
}
