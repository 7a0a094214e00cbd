//! Function bodies: their blocks, source locations and attachments.

use std::ops::Range;

use dxil_ir::{
    Block, Bodies, Body, ConstKind, Cursor, DebugKind, FieldPath, Func, Inst, InstData, Location, Op, Type, TypeKind,
    Value,
};

use super::fields::{Fields, Record};
use super::instructions::{Callee, Decoder};
use super::operands::{Forward, Operands};
use super::stream::Entry;
use super::{Reader, Typed};
use crate::error::{Result, malformed, require, unknown};
use crate::format::{function, metadata};
use crate::{BlockKind, Warning};

/// A body that is being read.
struct Draft {
    func: Func,
    body: Body,
    /// How many blocks have their terminators.
    finished_blocks: usize,
    forward: Vec<Forward>,
    last_location: Option<Location>,
    /// The position, among instruction records, of each that made two instructions.
    doubled: Vec<usize>,
}

/// Buffers that one body leaves to the next.
#[derive(Default)]
struct Scratch {
    record: Record,
    operands: Vec<Value>,
}

impl Reader<'_> {
    /// Reads the function blocks that lie at these bit positions.
    pub(super) fn bodies(&mut self, extents: Vec<Range<usize>>) -> Result<Bodies> {
        let (mut bodies, mut scratch, callees) = (Bodies::default(), Scratch::default(), self.callees());
        let (module_values, module_metadata) = (self.values.len(), self.metadata.items.len());
        for (func, extent) in std::mem::take(&mut self.defined).into_iter().zip(extents) {
            self.stream.bits.seek(extent.start);
            let body = self.block(BlockKind::Function, |reader| reader.body(func, &extent, &callees, &mut scratch))?;
            bodies.insert(func, body);
            self.values.truncate(module_values);
            self.metadata.items.truncate(module_metadata);
        }
        Ok(bodies)
    }

    /// What a call needs to know of each value, up to the last function.
    fn callees(&self) -> Vec<Option<Callee>> {
        let callee = |typed: &Typed| {
            let &ConstKind::Function(func) = self.cx.const_kind(typed.value)? else { return None };
            let function = &self.cx.globals[func];
            let op = DebugKind::from_name(function.name()).map_or(Op::Call(func), |kind| Op::Debug(kind, func));
            Some(Callee { op, ty: function.ty(), convention: function.calling_convention })
        };
        let end = self.values.iter().rposition(|typed| callee(typed).is_some()).map_or(0, |last| last + 1);
        self.values[..end].iter().map(callee).collect()
    }

    fn body(
        &mut self,
        func: Func,
        extent: &Range<usize>,
        callees: &[Option<Callee>],
        scratch: &mut Scratch,
    ) -> Result<Body> {
        let params = self.cx.signature(func).1;
        self.stream.spend(params.len())?;
        let mut body = Body::new(params);
        self.values.extend(body.args().zip(params).map(|(arg, &ty)| Typed { value: arg.into(), ty }));
        // An instruction takes about 50 bits, and an operand 20.
        body.reserve(extent.len() / 40, extent.len() / 16);
        let mut draft =
            Draft { func, body, finished_blocks: 0, forward: Vec::new(), last_location: None, doubled: Vec::new() };
        loop {
            match self.stream.next(&mut scratch.record)? {
                Entry::End => break,
                Entry::Block(id) => self.function_block(id, &mut draft)?,
                Entry::Record(function::BLOCK_COUNT) => {
                    let count = scratch.record.fields().take()?;
                    require(draft.body.block_bound() == 0, "a function declares its blocks twice")?;
                    require((1..extent.len() as u64 / 2).contains(&count), "a function cannot have this many blocks")?;
                    (0..count).for_each(|_| _ = draft.body.append_block());
                }
                Entry::Record(function::LOCATION) => {
                    draft.last_location = self.location(scratch.record.fields())?;
                    draft.locate_last_instruction()?;
                }
                Entry::Record(function::SAME_LOCATION) => draft.locate_last_instruction()?,
                // Most instructions are these, and a copy for a known code has no dispatch to mispredict.
                Entry::Record(code @ function::BINARY) => self.instruction(code, callees, scratch, &mut draft)?,
                Entry::Record(code) => self.instruction(code, callees, scratch, &mut draft)?,
            }
        }
        let end = self.stream.bits.position();
        require(end <= extent.end, "a function is longer than it says")?;
        if end < extent.end {
            self.stream.warnings.push(Warning::UnusedBytes { offset: end / 8, len: (extent.end - end) / 8 });
        }
        self.finish(draft)
    }

    #[inline(always)]
    fn instruction(
        &mut self,
        code: u32,
        callees: &[Option<Callee>],
        scratch: &mut Scratch,
        draft: &mut Draft,
    ) -> Result<()> {
        let block_count = draft.body.block_bound();
        require(draft.finished_blocks < block_count, "an instruction is outside all basic blocks")?;
        scratch.operands.clear();
        let mut decoder = Decoder {
            cx: &mut self.cx,
            attributes: &self.attributes,
            metadata: &self.metadata,
            callees,
            block_count,
            operands: Operands {
                fields: scratch.record.fields(),
                types: &self.types,
                values: &self.values,
                user: Inst::from_index(draft.body.inst_bound()),
                list: &mut scratch.operands,
                forward: &mut draft.forward,
            },
        };
        let data = decoder.decode(code)?;
        let at = Cursor::End(Block::from_index(draft.finished_blocks));
        let mut result = Typed { value: draft.body.insert(at, data, &scratch.operands).into(), ty: data.ty };
        draft.finished_blocks += usize::from(data.op.is_terminator());
        if matches!(data.op, Op::CmpXchg { .. }) && scratch.record.fields().len() < Decoder::CMPXCHG_FIELDS {
            result = self.old_content(result, at, draft);
        }
        if result.ty != Type::VOID {
            self.values.push(result);
        }
        Ok(())
    }

    /// The short record of `cmpxchg`, which Mesa writes, stands for only the first member of the result.
    #[cold]
    fn old_content(&self, exchange: Typed, at: Cursor, draft: &mut Draft) -> Typed {
        let TypeKind::Struct(pair) = &self.cx.types[exchange.ty] else { unreachable!("cmpxchg gives a struct") };
        let data = InstData::new(Op::ExtractValue(FieldPath::single(0)), pair.fields[0]);
        draft.doubled.push(draft.body.inst_bound() - 1 - draft.doubled.len());
        Typed { value: draft.body.insert(at, data, &[exchange.value]).into(), ty: data.ty }
    }

    #[inline]
    fn location(&self, mut fields: Fields<'_>) -> Result<Option<Location>> {
        let node = |field: u64| field.checked_sub(1).map(|number| self.metadata.node(&self.cx.metadata, number));
        let (line, column) = (fields.take()? as u32, fields.take()? as u32);
        let (scope, inlined_at) = (node(fields.take()?).transpose()?, node(fields.take()?).transpose()?);
        Ok(scope.map(|scope| Location { line, column, scope, inlined_at }))
    }

    fn function_block(&mut self, id: u32, draft: &mut Draft) -> Result<()> {
        match BlockKind::from_code(id.into()) {
            Some(kind @ BlockKind::Constants) => self.block(kind, Self::constants),
            Some(kind @ BlockKind::Metadata) => self.block(kind, Self::metadata),
            Some(kind @ BlockKind::Symbols) => self.block(kind, |reader| reader.symbols(Some(&mut draft.body))),
            Some(kind @ BlockKind::Attachments) => self.block(kind, |reader| reader.attachments(draft)),
            Some(kind @ BlockKind::UseLists) => self.block(kind, Self::use_lists),
            _ => self.stream.skip_unknown(id),
        }
    }

    fn attachments(&mut self, draft: &mut Draft) -> Result<()> {
        self.records(|reader, code, mut fields| {
            if code != metadata::ATTACHMENT {
                return Ok(());
            }
            if let (pairs @ [_, ..], []) = fields.0.as_chunks() {
                reader.cx.globals[draft.func].extras = reader.attach(reader.cx.globals[draft.func].extras, pairs)?;
                return Ok(());
            }
            let inst = draft.instruction_at(fields.take()?)?;
            let extras = reader.attach(draft.body[inst].extras, fields.0.as_chunks().0)?;
            draft.body.set_data(inst, InstData { extras, ..draft.body[inst] });
            Ok(())
        })
    }

    fn finish(&self, Draft { mut body, finished_blocks, forward, .. }: Draft) -> Result<Body> {
        require(finished_blocks != 0 && finished_blocks == body.block_bound(), "a basic block has no terminator")?;
        self.metadata.check_complete()?;
        for Forward { user, position, number, ty } in forward {
            let defined = self.values.get(number as usize).ok_or_else(|| unknown("value", number.into()))?;
            require(defined.ty == ty, "a value has another type than an earlier use of it")?;
            body.set_operand(user, position, defined.value);
        }
        Ok(body)
    }
}

impl Draft {
    #[inline]
    fn locate_last_instruction(&mut self) -> Result<()> {
        let last = self.body.inst_bound().checked_sub(1).ok_or_else(|| malformed("a location has no instruction"))?;
        self.body.set_location(Inst::from_index(last), self.last_location);
        Ok(())
    }

    /// The instruction of the record at `position`.
    fn instruction_at(&self, position: u64) -> Result<Inst> {
        let index = position.saturating_add(self.doubled.partition_point(|&at| at as u64 <= position) as u64);
        let exists = index < self.body.inst_bound() as u64;
        exists.then(|| Inst::from_index(index as usize)).ok_or_else(|| unknown("instruction", position))
    }
}
