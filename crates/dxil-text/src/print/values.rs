//! Names, strings, operands and constants.

use dxil_ir::{Const, ConstExpr, ConstKind, Op, Symbol, Type, TypeKind, Value, ValueKind};

use super::Writer;
use crate::float;

/// Writes a name without its sigil, in quotes if it needs them.
pub(super) fn write_name(out: &mut String, name: &str) {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_');
    if name.bytes().all(is_plain) && name.bytes().next().is_some_and(|first| !first.is_ascii_digit()) {
        out.push_str(name);
    } else {
        write_quoted(out, name.bytes());
    }
}

fn write_quoted(out: &mut String, bytes: impl IntoIterator<Item = u8>) {
    out.push('"');
    for byte in bytes {
        write_byte(out, byte, matches!(byte, b' '..=b'~') && byte != b'\\' && byte != b'"');
    }
    out.push('"');
}

/// Writes a byte as itself, or as a backslash and two hexadecimal digits.
#[inline]
pub(super) fn write_byte(out: &mut String, byte: u8, as_itself: bool) {
    let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
    if as_itself { out.push(char::from(byte & 0x7F)) } else { out.extend(['\\', digit(byte >> 4), digit(byte & 15)]) }
}

impl Writer<'_> {
    pub(super) fn quoted(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        write_quoted(&mut self.out, bytes.as_ref().iter().copied());
        self
    }

    /// `None` for a value that is not of this function.
    pub(super) fn type_of(&self, value: Value) -> Option<Type> {
        let body = self.scope.map(|scope| scope.body);
        match value.kind() {
            ValueKind::Const(constant) => Some(self.cx.constants.ty(constant)),
            ValueKind::Inst(inst) => body.filter(|body| inst.index() < body.inst_bound()).map(|body| body[inst].ty),
            ValueKind::Arg(arg) => body.filter(|body| arg.index() < body.args().len()).map(|body| body.arg_type(arg)),
            ValueKind::Block(_) => Some(Type::LABEL),
            ValueKind::Meta(_) => Some(Type::METADATA),
        }
    }

    pub(super) fn type_if_known(&mut self, ty: Option<Type>) -> &mut Self {
        match ty {
            Some(ty) => self.ty(ty),
            None => self.text("<badtype>"),
        }
    }

    pub(super) fn typed_value(&mut self, value: Value) {
        self.type_if_known(self.type_of(value)).text(" ").value(value);
    }

    pub(super) fn typed_values<V: Copy + Into<Value>>(&mut self, values: &[V]) {
        self.list(values, |writer, &value| writer.typed_value(value.into()));
    }

    pub(super) fn value(&mut self, value: Value) {
        match value.kind() {
            ValueKind::Const(constant) => self.constant(constant),
            ValueKind::Meta(meta) => self.meta_operand(Some(meta)),
            _ => match self.scope.and_then(|scope| scope.body.name(value)) {
                Some(name) => write_name(&mut self.text("%").out, name),
                None => self.slot("%", self.scope.and_then(|scope| scope.locals.number(value))),
            },
        }
    }

    pub(super) fn constant(&mut self, constant: Const) {
        let cx = self.cx;
        let ty = cx.constants.ty(constant);
        match &cx.constants[constant] {
            ConstKind::Undef => _ = self.text("undef"),
            ConstKind::Null => _ = self.text(if cx.types.pointee(ty).is_some() { "null" } else { "zeroinitializer" }),
            &ConstKind::Scalar(bits) => self.scalar(ty, bits),
            ConstKind::Aggregate(members) => self.aggregate(ty, members),
            &ConstKind::Global(variable) => self.symbol(&cx.globals[variable].symbol, constant),
            &ConstKind::Function(func) => self.symbol(&cx.globals[func].symbol, constant),
            ConstKind::Expr(expr) => self.expression(ty, expr),
        }
    }

    fn scalar(&mut self, ty: Type, bits: u64) {
        match self.cx.types.scalar(ty) {
            _ if ty == Type::I1 => _ = self.text(if bits == 0 { "false" } else { "true" }),
            Some(scalar) if scalar.is_float() => float::write(&mut self.out, scalar, bits),
            Some(scalar) => _ = self.number(scalar.to_i64(bits)),
            None => _ = self.number(bits),
        }
    }

    fn symbol(&mut self, symbol: &Symbol, address: Const) {
        match symbol.name() {
            "" => self.slot("@", self.listing.numbering().symbols.get(&address).copied()),
            name => write_name(&mut self.text("@").out, name),
        }
    }

    fn aggregate(&mut self, ty: Type, members: &[Const]) {
        let cx = self.cx;
        let (open, close) = match &cx.types[ty] {
            TypeKind::Array { element: Type::I8, .. } if members.iter().all(|&member| cx.bits(member).is_some()) => {
                let bytes = members.iter().filter_map(|&member| cx.bits(member)).map(|bits| bits as u8);
                return write_quoted(&mut self.text("c").out, bytes);
            }
            TypeKind::Array { .. } => ("[", "]"),
            TypeKind::Struct(definition) if definition.packed => ("<{ ", " }>"),
            TypeKind::Struct(_) => ("{ ", " }"),
            _ => ("<", ">"),
        };
        self.text(open).typed_values(members);
        self.text(close);
    }

    fn expression(&mut self, ty: Type, expr: &ConstExpr) {
        self.operation(expr.op, expr.flags).text(" (");
        if expr.op == Op::Gep {
            self.pointee_of(expr.operands.first().map(|&pointer| pointer.into()));
        }
        self.typed_values(&expr.operands);
        self.after_operands(expr.op, ty);
        self.text(")");
    }
}
