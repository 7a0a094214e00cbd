//! Blocks of constants, and their order.

use dxil_ir::{Const, ConstExpr, ConstKind, Context, Flags, Op, Type, TypeKind};

use super::stream::{is_char6, width_for};
use super::{Writer, abbreviations as short};
use crate::BlockKind;
use crate::format::{FLOAT_OP_OFFSET, constants, encode_flags, encode_signed, is_data_element};

/// DXC's order: by type, the most used first; then integers to the front, by exchanging the first constant that is
/// none with the last that is one.
pub fn sort_constants(cx: &Context, counted: &[(Const, u32)], type_number: impl Fn(Type) -> u32) -> Vec<Const> {
    let key = |(position, &(constant, uses)): (usize, &(Const, u32))| {
        u128::from(type_number(cx.constants.ty(constant))) << 64 | u128::from(!uses) << 32 | position as u128
    };
    let mut keys: Vec<_> = counted.iter().enumerate().map(key).collect();
    keys.sort_unstable();
    let mut sorted: Vec<_> = keys.into_iter().map(|key| counted[key as u32 as usize].0).collect();

    let is_integer = |constant: Const| cx.types.int_width(cx.types.lane(cx.constants.ty(constant))).is_some();
    let mut rest = sorted.iter_mut();
    while let Some(first) = rest.find(|constant| !is_integer(**constant))
        && let Some(last) = rest.rfind(|constant| is_integer(**constant))
    {
        std::mem::swap(first, last);
    }
    sorted
}

/// The members of an array or vector whose record holds their bits, rather than their numbers.
pub fn data_members(cx: &Context, constant: Const) -> Option<&[Const]> {
    let ConstKind::Aggregate(members) = &cx.constants[constant] else { return None };
    let (TypeKind::Array { element, .. } | TypeKind::Vector { element, .. }) = cx.types[cx.constants.ty(constant)]
    else {
        return None;
    };
    (is_data_element(element) && members.iter().all(|&member| cx.bits(member).is_some())).then_some(members)
}

impl Writer<'_> {
    pub(super) fn module_constants(&mut self) {
        let constants = self.numbering.constants.clone();
        let value_width = width_for(self.numbering.symbol_count as usize + constants.len());
        self.constants(&constants, Some(value_width));
    }

    /// Only the module's block has a `value_width`, and abbreviations for aggregates and strings.
    pub(super) fn constants(&mut self, constants: &[Const], value_width: Option<u32>) {
        if constants.is_empty() {
            return;
        }
        let block = self.stream.enter(BlockKind::Constants);
        if let Some(width) = value_width {
            for abbreviation in [short::aggregate(width), short::string(), short::c_string_7(), short::c_string_6()] {
                self.stream.define(&abbreviation.encodings);
            }
        }
        let mut last_type = None;
        for &constant in constants {
            let ty = self.cx.constants.ty(constant);
            if last_type.replace(ty) != Some(ty) {
                self.stream.short(short::set_type(self.type_width), &[self.numbering.ty(ty)]);
            }
            self.constant(constant, ty, value_width);
        }
        self.stream.leave(block);
    }

    fn constant(&mut self, constant: Const, ty: Type, value_width: Option<u32>) {
        match self.cx.constants[constant] {
            ConstKind::Null | ConstKind::Scalar(0) => self.stream.record(constants::NULL, &[]),
            ConstKind::Undef => self.stream.record(constants::UNDEF, &[]),
            ConstKind::Scalar(bits) => match self.cx.types.scalar(ty) {
                Some(scalar) if scalar.is_float() => self.stream.record(constants::FLOAT, &[bits]),
                Some(scalar) => self.stream.short(short::integer(), &[encode_signed(scalar.to_i64(bits))]),
                None => self.stream.record(constants::WIDE_INT, &[encode_signed(bits as i64)]),
            },
            ConstKind::Aggregate(ref members) if data_members(self.cx, constant).is_some() => {
                self.data(ty, members, value_width.is_some());
            }
            ConstKind::Aggregate(ref members) => {
                let numbers: Vec<_> = members.iter().map(|&member| self.numbering.constant(member)).collect();
                match value_width {
                    Some(width) => self.stream.list(short::aggregate(width), &[], &numbers),
                    None => self.stream.record(constants::AGGREGATE, &numbers),
                }
            }
            ConstKind::Expr(ref expression) => self.expression(ty, expression),
            ConstKind::Global(_) | ConstKind::Function(_) => unreachable!("a constant refers to a removed symbol"),
        }
    }

    fn data(&mut self, ty: Type, members: &[Const], is_abbreviated: bool) {
        let numbers: Vec<u64> = members.iter().filter_map(|&member| self.cx.bits(member)).collect();
        if !matches!(self.cx.types[ty], TypeKind::Array { element: Type::I8, .. }) {
            return self.stream.record(constants::DATA, &numbers);
        }
        let bytes: Vec<u8> = numbers.iter().map(|&number| number as u8).collect();
        match bytes.strip_suffix(&[0]).filter(|text| !text.contains(&0)) {
            Some(text) if is_abbreviated && is_char6(text) => self.stream.list(short::c_string_6(), &[], text),
            Some(text) if is_abbreviated && text.is_ascii() => self.stream.list(short::c_string_7(), &[], text),
            Some(text) => self.stream.record(constants::C_STRING, &numbers[..text.len()]),
            None if is_abbreviated => self.stream.list(short::string(), &[], &bytes),
            None => self.stream.record(constants::STRING, &numbers),
        }
    }

    fn expression(&mut self, ty: Type, ConstExpr { op, flags, operands }: &ConstExpr) {
        let type_of = |position: usize| self.cx.constants.ty(operands[position]);
        let ty_at = |position| self.numbering.ty(type_of(position));
        let at = |position: usize| self.numbering.constant(operands[position]);
        let (code, fields) = match *op {
            Op::Cast(op) => {
                return self.stream.short(short::constant_cast(self.type_width), &[op.code().into(), ty_at(0), at(0)]);
            }
            Op::Binary(op) => {
                let mut fields = vec![(op.code() % FLOAT_OP_OFFSET).into(), at(0), at(1)];
                fields.extend(Some(encode_flags(*flags, op.possible_flags())).filter(|&flags| flags != 0));
                (constants::BINARY, fields)
            }
            Op::Gep => {
                let pointee = self.cx.types.pointee(type_of(0)).map(|pointee| self.numbering.ty(pointee));
                let typed = (0..operands.len()).flat_map(|position| [ty_at(position), at(position)]);
                let code = if flags.contains(Flags::IN_BOUNDS) { constants::IN_BOUNDS_GEP } else { constants::GEP };
                (code, pointee.into_iter().chain(typed).collect())
            }
            Op::Select => (constants::SELECT, vec![at(0), at(1), at(2)]),
            Op::Compare(predicate) => (constants::COMPARE, vec![ty_at(0), at(0), at(1), predicate.code().into()]),
            Op::ExtractElement => (constants::EXTRACT_ELEMENT, vec![ty_at(0), at(0), ty_at(1), at(1)]),
            Op::InsertElement => (constants::INSERT_ELEMENT, vec![at(0), at(1), ty_at(2), at(2)]),
            Op::ShuffleVector if type_of(0) == ty => (constants::SHUFFLE, vec![at(0), at(1), at(2)]),
            Op::ShuffleVector => (constants::RESIZING_SHUFFLE, vec![ty_at(0), at(0), at(1), at(2)]),
            _ => unreachable!("`{}` is no constant expression", op.name()),
        };
        self.stream.record(code, &fields);
    }
}
