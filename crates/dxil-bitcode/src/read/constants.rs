//! Constants.
//!
//! Bitcode sorts them by type and frequency, so one may be made of later ones. Those that have operands are
//! therefore put aside, and built on demand once the block has ended.

use dxil_ir::{CastOp, Const, Flags, Op, Type, TypeKind, limits, typing};

use super::fields::Fields;
use super::instructions::{binary_op, predicate};
use super::{Reader, Typed};
use crate::error::{Result, malformed, over_limit, refuse, require, unknown, unsupported};
use crate::format::{constants, decode_flags, decode_signed, is_data_element};

/// The record of a constant that has operands.
struct Compound {
    code: u32,
    fields: Vec<u64>,
    entry_start: usize,
}

/// The constants of one block that are not built yet.
struct Waiting {
    first_value: usize,
    records: Vec<Option<Compound>>,
}

/// What stands in for a constant until it is built. It is no constant, so a cycle finds none.
const UNBUILT: dxil_ir::Block = dxil_ir::Block::from_index(0);

impl Reader<'_> {
    pub(super) fn constants(&mut self) -> Result<()> {
        let mut waiting = Waiting { first_value: self.values.len(), records: Vec::new() };
        let mut ty = Type::I32;
        self.records(|reader, code, mut fields| {
            if code == constants::SET_TYPE {
                ty = reader.ty(fields.take()?)?;
                require(reader.cx.types.has_values(ty), "this type has no constants")?;
            } else if let Some(constant) = reader.leaf(ty, code, fields)? {
                reader.values.push(Typed { value: constant.into(), ty });
            } else {
                let compound = Compound { code, fields: fields.0.to_vec(), entry_start: reader.stream.entry_start };
                waiting.records.resize_with(reader.values.len() - waiting.first_value, || None);
                waiting.records.push(Some(compound));
                reader.values.push(Typed { value: UNBUILT.into(), ty });
            }
            Ok(())
        })?;
        (0..waiting.records.len()).try_for_each(|position| self.build(waiting.first_value + position, &mut waiting, 0))
    }

    /// The constant of a record, unless it has operands.
    #[inline]
    fn leaf(&mut self, ty: Type, code: u32, mut fields: Fields<'_>) -> Result<Option<Const>> {
        Ok(Some(match code {
            constants::NULL => self.cx.zero(ty),
            constants::INT | constants::WIDE_INT => {
                let width = self.cx.types.int_width(ty).ok_or_else(|| malformed("an integer has another type"))?;
                let bits = decode_signed(fields.take()?) as u64;
                let has_high_words = code == constants::WIDE_INT && fields.0.iter().any(|&word| word != 0);
                refuse(width > 64 && has_high_words, "constants of over 64 bits")?;
                self.cx.scalar(ty, bits)
            }
            constants::FLOAT => match fields.take()? {
                bits if self.cx.types.is_float(ty) => self.cx.scalar(ty, bits),
                _ => self.cx.undef(ty),
            },
            constants::STRING | constants::C_STRING | constants::DATA => self.data(ty, code, fields)?,
            constants::ASSEMBLY | constants::OLD_ASSEMBLY => return Err(unsupported("calls of assembly code")),
            constants::BLOCK_ADDRESS => return Err(unsupported("addresses of blocks")),
            constants::AGGREGATE | constants::BINARY..=constants::IN_BOUNDS_GEP => return Ok(None),
            // So is a record of any unknown code, to LLVM.
            _ => self.cx.undef(ty),
        }))
    }

    /// An array or vector whose record holds the numbers themselves.
    fn data(&mut self, ty: Type, code: u32, fields: Fields<'_>) -> Result<Const> {
        let element = match self.cx.types[ty] {
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => element,
            _ => Type::VOID,
        };
        let fits = if code == constants::DATA { is_data_element(element) } else { element == Type::I8 };
        require(fits && !fields.is_empty(), "a list of numbers does not fit its type")?;
        let terminator = (code == constants::C_STRING).then_some(&0);
        let members: Vec<_> = fields.0.iter().chain(terminator).map(|&bits| self.cx.scalar(element, bits)).collect();
        self.aggregate(ty, &members)
    }

    fn aggregate(&mut self, ty: Type, members: &[Const]) -> Result<Const> {
        require(self.cx.types.member_count(ty) == Some(members.len() as u64), "a constant's length is not its type's")?;
        Ok(self.cx.aggregate(ty, members))
    }

    /// Builds value `number`, if it is waiting.
    fn build(&mut self, number: usize, waiting: &mut Waiting, depth: u32) -> Result<()> {
        let slot = number.checked_sub(waiting.first_value).and_then(|position| waiting.records.get_mut(position));
        let Some(Compound { code, fields, entry_start }) = slot.and_then(Option::take) else { return Ok(()) };
        let too_deep = || over_limit("the nesting of a constant", limits::NESTING);
        if depth > limits::NESTING {
            return Err(too_deep());
        }
        let user_start = std::mem::replace(&mut self.stream.entry_start, entry_start);
        let ty = self.values[number].ty;
        let Recipe { op, flags, operands } = self.recipe(ty, code, Fields(&fields))?;
        let mut built = Vec::with_capacity(operands.len());
        for (operand, expected) in operands {
            self.build(operand as u32 as usize, waiting, depth + 1)?;
            let constant = self.constant(operand)?;
            require(self.cx.constants.ty(constant) == expected, "a constant's operand has the wrong type")?;
            built.push(constant);
        }
        let constant = match op {
            None => self.aggregate(ty, &built)?,
            Some(op) => self.expression(ty, op, flags, &built)?,
        };
        if self.cx.constants.depth(constant) > limits::NESTING {
            return Err(too_deep());
        }
        if self.cx.constants.parts(constant) > limits::CONSTANT_PARTS {
            return Err(over_limit("the number of parts of a constant", limits::CONSTANT_PARTS));
        }
        self.values[number].value = constant.into();
        self.stream.entry_start = user_start;
        Ok(())
    }

    fn expression(&mut self, ty: Type, op: Op, flags: Flags, operands: &[Const]) -> Result<Const> {
        if !matches!(op, Op::Cast(_)) {
            let values: Vec<_> = operands.iter().map(|&operand| operand.into()).collect();
            let result = typing::result_type(&mut self.cx, &Default::default(), op, &values);
            require(result == Some(ty), "a constant expression does not give its type")?;
        }
        Ok(self.cx.const_expr(ty, op, flags, operands))
    }

    fn recipe(&mut self, ty: Type, code: u32, mut fields: Fields<'_>) -> Result<Recipe> {
        let typed = |reader: &Self, fields: &mut Fields<'_>| -> Result<(u64, Type)> {
            let ty = reader.ty(fields.take()?)?;
            Ok((fields.take()?, ty))
        };
        let index = |reader: &Self, fields: &mut Fields<'_>| match fields.len() {
            2 => typed(reader, fields),
            _ => Ok((fields.take()?, Type::I32)),
        };
        let mut flags = Flags::empty();
        let (op, operands) = match code {
            constants::AGGREGATE => {
                require(!fields.is_empty(), "an aggregate has no members")?;
                let member = |(position, &value)| Some((value, self.cx.types.member(ty, position)?));
                let operands = (0..).zip(fields.0).map(member).collect::<Option<_>>();
                let operands = operands.ok_or_else(|| malformed("an aggregate does not fit its type"))?;
                return Ok(Recipe { op: None, flags, operands });
            }
            constants::BINARY => {
                let op = binary_op(&self.cx.types, fields.take()?, ty)?;
                let operands = vec![(fields.take()?, ty), (fields.take()?, ty)];
                flags = decode_flags(fields.or_zero(), op.possible_flags() - Flags::FAST);
                (Op::Binary(op), operands)
            }
            constants::CAST => {
                let code = fields.take()?;
                let op = CastOp::from_code(code).ok_or_else(|| unknown("cast", code))?;
                (Op::Cast(op), vec![typed(self, &mut fields)?])
            }
            constants::GEP | constants::IN_BOUNDS_GEP => {
                flags.set(Flags::IN_BOUNDS, code == constants::IN_BOUNDS_GEP);
                let pointee = if fields.len() % 2 == 1 { Some(self.ty(fields.take()?)?) } else { None };
                let mut operands = vec![typed(self, &mut fields)?];
                let agrees = pointee.is_none() || pointee == self.cx.types.pointee(operands[0].1);
                require(agrees, "getelementptr states another type than its pointer has")?;
                while !fields.is_empty() {
                    operands.push(typed(self, &mut fields)?);
                }
                (Op::Gep, operands)
            }
            constants::SELECT => {
                let condition = self.cx.types.shaped_like(ty, Type::I1);
                (Op::Select, vec![(fields.take()?, condition), (fields.take()?, ty), (fields.take()?, ty)])
            }
            constants::EXTRACT_ELEMENT => {
                (Op::ExtractElement, vec![typed(self, &mut fields)?, index(self, &mut fields)?])
            }
            constants::INSERT_ELEMENT => {
                let (vector, element) = ((fields.take()?, ty), (fields.take()?, self.cx.types.lane(ty)));
                (Op::InsertElement, vec![vector, element, index(self, &mut fields)?])
            }
            constants::SHUFFLE | constants::RESIZING_SHUFFLE => {
                let source = if code == constants::SHUFFLE { ty } else { self.ty(fields.take()?)? };
                let mask = self.cx.types.shaped_like(ty, Type::I32);
                (Op::ShuffleVector, vec![(fields.take()?, source), (fields.take()?, source), (fields.take()?, mask)])
            }
            _ => {
                let left = typed(self, &mut fields)?;
                let right = (fields.take()?, left.1);
                (Op::Compare(predicate(&self.cx.types, fields.take()?, left.1)?), vec![left, right])
            }
        };
        Ok(Recipe { op: Some(op), flags, operands })
    }
}

/// How to build a constant that has operands.
struct Recipe {
    /// `None` for an aggregate.
    op: Option<Op>,
    flags: Flags,
    /// The number of each operand, and the type that it has to have.
    operands: Vec<(u64, Type)>,
}
