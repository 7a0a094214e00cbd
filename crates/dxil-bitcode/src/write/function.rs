//! A function's block: its constants, code, source locations, names and attachments.

use dxil_ir::{Extras, Location, Type, Value};

use super::Writer;
use super::globals::Name;
use super::instructions::{Encoder, Locals};
use super::numbering::{BodyNumbering, UNSET};
use crate::BlockKind;
use crate::format::{function, metadata, symbols};

impl Writer<'_> {
    pub(super) fn body(&mut self, mut numbers: BodyNumbering<'_>) {
        let block = self.stream.enter(BlockKind::Function);
        self.stream.record(function::BLOCK_COUNT, &[numbers.block_count.into()]);

        let first_arg = self.numbering.symbol_count + self.numbering.constants.len() as u32;
        let first_constant = first_arg + numbers.body.args().len() as u32;
        let constants = self.numbering.number_constants(std::mem::take(&mut numbers.constants), first_constant);
        self.constants(&constants, None);

        let first_result = first_constant + constants.len() as u32;
        let mut locals = Locals { numbers: &numbers, first_arg, first_result, wrappers: Vec::new() };
        self.local_metadata(&mut locals);
        let attached = self.code(&locals);
        self.local_symbols(&locals);
        self.attachments(self.cx.globals[numbers.func].extras, &attached);

        constants.iter().for_each(|constant| self.numbering.values[constant.index()] = UNSET);
        self.stream.leave(block);
    }

    /// Wraps as metadata each instruction and argument that a debug record describes.
    fn local_metadata(&mut self, locals: &mut Locals<'_>) {
        let BodyNumbering { body, described, insts, .. } = locals.numbers;
        if described.is_empty() {
            return;
        }
        locals.wrappers = vec![UNSET; (locals.first_result - locals.first_arg) as usize + insts.len()];
        let block = self.stream.enter(BlockKind::Metadata);
        let mut next = self.numbering.metadata.len() as u32;
        for &value in described {
            let number = locals.number(&self.numbering, value);
            let wrapper = &mut locals.wrappers[(number - locals.first_arg) as usize];
            if *wrapper == UNSET {
                (*wrapper, next) = (next, next + 1);
                self.stream.record(metadata::VALUE, &[self.numbering.ty(self.cx.type_of(body, value)), number.into()]);
            }
        }
        self.stream.leave(block);
    }

    /// Writes the instructions, and returns the position and extras of each that has attachments.
    fn code(&mut self, locals: &Locals<'_>) -> Vec<(usize, Extras)> {
        let (body, mut last_location, mut attached) = (locals.numbers.body, None, Vec::new());
        let mut own_number = locals.first_result;
        for (position, &inst) in locals.numbers.insts.iter().enumerate() {
            let data = &body[inst];
            Encoder { writer: self, locals, own_number }.encode(data, body.operands(inst));
            own_number += u32::from(data.ty != Type::VOID);
            if !self.cx.extras[data.extras].attachments.is_empty() {
                attached.push((position, data.extras));
            }
            if let Some(location) = body.location(inst) {
                self.location(location, last_location.replace(location));
            }
        }
        attached
    }

    fn location(&mut self, location: Location, previous: Option<Location>) {
        if previous == Some(location) {
            return self.stream.record(function::SAME_LOCATION, &[]);
        }
        let [scope, inlined_at] = [Some(location.scope), location.inlined_at].map(|it| self.numbering.meta_or_null(it));
        self.stream.record(function::LOCATION, &[location.line.into(), location.column.into(), scope, inlined_at]);
    }

    fn local_symbols(&mut self, locals: &Locals<'_>) {
        let body = locals.numbers.body;
        if !body.has_names() {
            return;
        }
        let name = |value: Value| {
            let code = if value.as_block().is_some() { symbols::BLOCK } else { symbols::VALUE };
            Some(Name { text: body.name(value)?, code, number: locals.number(&self.numbering, value).into() })
        };
        let results = locals.numbers.insts.iter().filter(|&&inst| body[inst].ty != Type::VOID).map(|&inst| inst.into());
        let values = body.args().map(Value::from).chain(body.blocks().map(Value::from)).chain(results);
        self.symbols(values.filter_map(name).collect());
    }

    fn attachments(&mut self, of_function: Extras, of_insts: &[(usize, Extras)]) {
        let of_function = Some(of_function).filter(|&extras| !self.cx.extras[extras].attachments.is_empty());
        if of_function.is_none() && of_insts.is_empty() {
            return;
        }
        let block = self.stream.enter(BlockKind::Attachments);
        let of_insts = of_insts.iter().map(|&(position, extras)| (Some(position as u64), extras));
        for (position, extras) in of_function.map(|extras| (None, extras)).into_iter().chain(of_insts) {
            self.fields.extend(position);
            for &(kind, node) in &self.cx.extras[extras].attachments {
                self.fields.extend([kind.index() as u64, self.numbering.meta(node)]);
            }
            self.flush(metadata::ATTACHMENT);
        }
        self.stream.leave(block);
    }
}
