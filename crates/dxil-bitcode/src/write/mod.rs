//! A module to bytes: first [`numbering`] gives everything its number, then the blocks are written in DXC's order.

pub(crate) mod abbreviations;
mod attributes;
mod constants;
mod function;
mod globals;
mod instructions;
mod metadata;
mod numbering;
pub(crate) mod stream;
mod types;

use dxil_ir::{Context, Module};

use self::numbering::Numbering;
use self::stream::{Stream, width_for};
use crate::format::module;
use crate::{BlockKind, MAGIC};

/// The bitcode of a verified module.
pub fn write(module: &Module) -> Vec<u8> {
    let (numbering, bodies) = Numbering::new(module);
    let records = numbering.metadata.len() + bodies.iter().map(|body| body.insts.len()).sum::<usize>();
    let mut writer = Writer {
        cx: &module.cx,
        stream: Stream::new(MAGIC, 4096 + 8 * records),
        type_width: width_for(numbering.types.len()),
        numbering,
        fields: Vec::with_capacity(128),
    };
    let block = writer.stream.enter(BlockKind::Module);
    writer.stream.record(module::VERSION, &[1]);
    abbreviations::define_shared(&mut writer.stream, writer.type_width);
    writer.attributes();
    writer.type_table();
    writer.globals(&module.bodies);
    writer.module_constants();
    writer.module_metadata();
    writer.attachment_kinds();
    writer.module_symbols();
    bodies.into_iter().for_each(|body| writer.body(body));
    writer.stream.leave(block);
    writer.stream.finish()
}

struct Writer<'a> {
    cx: &'a Context,
    stream: Stream,
    numbering: Numbering<'a>,
    /// The width of a type's number in abbreviations.
    type_width: u32,
    /// The record being put together; empty between records.
    fields: Vec<u64>,
}

impl Writer<'_> {
    /// Writes the fields that have been gathered as a record without an abbreviation.
    #[inline]
    fn flush(&mut self, code: u32) {
        self.stream.record(code, &self.fields);
        self.fields.clear();
    }

    /// A record of nothing but text, whose bytes DXC sign-extends to 32 bits.
    fn text_record(&mut self, code: u32, text: &str) {
        self.fields.extend(sign_extended(text).map(|field| u64::from(field as u32)));
        self.flush(code);
    }
}

/// The fields that DXC makes of text where it takes the bytes for signed.
fn sign_extended(text: &str) -> impl Iterator<Item = u64> {
    text.bytes().map(|byte| byte as i8 as u64)
}
