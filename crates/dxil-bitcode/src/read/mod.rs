//! Bytes to a module.
//!
//! Records become IR as they are read. Bitcode names types, values and metadata by their positions, so the reader
//! keeps a table of each; a function's entries follow the module's, and go when it ends.

mod attributes;
mod bits;
mod constants;
mod fields;
mod function;
mod globals;
mod instructions;
mod metadata;
mod operands;
mod stream;
mod types;

use dxil_ir::{Bodies, Const, Context, DataLayout, Func, Global, Module, Type, Value};

use self::fields::{Fields, Record, look_up};
use self::stream::{Entry, Stream};
use crate::error::{Result, malformed, refuse, require, unsupported};
use crate::format::{module, use_lists};
use crate::{BlockKind, Cause, Error, MAGIC, Warning};

/// The module that `bytes` encode.
pub fn read(bytes: &[u8]) -> std::result::Result<Module, Error> {
    read_with_warnings(bytes).map(|(module, _)| module)
}

/// The module that `bytes` encode, and what was passed over.
pub fn read_with_warnings(bytes: &[u8]) -> std::result::Result<(Module, Vec<Warning>), Error> {
    let mut reader = Reader::new(bytes);
    match reader.file(bytes) {
        Ok(bodies) => Ok((Module { cx: reader.cx, bodies }, reader.stream.warnings)),
        Err(cause) => Err(reader.stream.locate(*cause)),
    }
}

/// A value with its type.
#[derive(Clone, Copy)]
struct Typed {
    value: Value,
    ty: Type,
}

struct Reader<'a> {
    stream: Stream<'a>,
    cx: Context,
    types: Vec<Type>,
    values: Vec<Typed>,
    metadata: metadata::Table,
    attributes: attributes::Table,
    comdats: Vec<Box<str>>,
    /// Each variable that has an initializer, with the number of that value.
    initializers: Vec<(Global, u64)>,
    /// The functions that have bodies, in the order of those.
    defined: Vec<Func>,
    /// Room for the bytes of one string.
    text: Vec<u8>,
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self {
            stream: Stream::new(bytes),
            cx: Context::default(),
            types: Vec::with_capacity(64),
            values: Vec::with_capacity(bytes.len() / 4),
            metadata: Default::default(),
            attributes: Default::default(),
            comdats: Vec::new(),
            initializers: Vec::new(),
            defined: Vec::new(),
            text: Vec::with_capacity(128),
        }
    }

    fn file(&mut self, bytes: &[u8]) -> Result<Bodies> {
        if !bytes.starts_with(&MAGIC) {
            return Err(Box::new(Cause::NotBitcode));
        }
        self.stream.bits.seek(MAGIC.len() * 8);
        let bodies = loop {
            match self.stream.next_outermost_block()? {
                id if id == BlockKind::Module.code() => break self.block(BlockKind::Module, Self::module)?,
                id => self.stream.skip_unknown(id)?,
            }
        };
        let (offset, len) = (self.stream.bits.position() / 8, self.stream.bits.remaining() / 8);
        if len != 0 {
            self.stream.entry_start = self.stream.bits.position();
            require(len.is_multiple_of(4), "the length is not a multiple of four bytes")?;
            self.stream.warnings.push(Warning::UnusedBytes { offset, len });
        }
        Ok(bodies)
    }

    /// Reads the block that was just announced. After a failure the stream stays inside, to say where it was.
    fn block<T>(&mut self, kind: BlockKind, contents: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.stream.enter(kind)?;
        let result = contents(self)?;
        self.stream.leave(outer);
        Ok(result)
    }

    /// Hands each record up to the end of the current block to `visit`.
    fn records(&mut self, mut visit: impl FnMut(&mut Self, u32, Fields<'_>) -> Result<()>) -> Result<()> {
        let mut record = Record::default();
        while let Some(code) = self.stream.next_record(&mut record)? {
            visit(self, code, record.fields())?;
        }
        Ok(())
    }

    fn module(&mut self) -> Result<Bodies> {
        let (mut record, mut extents, mut version) = (Record::default(), Vec::new(), 0);
        loop {
            match self.stream.next(&mut record)? {
                Entry::End => break,
                Entry::Record(module::VERSION) => {
                    version = record.fields().take()?;
                    if version > 1 {
                        return Err(unsupported("modules from LLVM 5 and later"));
                    }
                }
                Entry::Record(code) => self.module_record(code, record.fields())?,
                // Bodies wait for the symbols, which may come after them.
                Entry::Block(id) if id == BlockKind::Function.code() => {
                    require(extents.len() < self.defined.len(), "a body belongs to no function")?;
                    refuse(version == 0, "bodies from before LLVM 3.3")?;
                    let start = self.stream.bits.position();
                    self.stream.skip()?;
                    extents.push(start..self.stream.bits.position());
                }
                Entry::Block(id) => self.module_block(id)?,
            }
        }
        require(extents.len() == self.defined.len(), "a function's body is missing")?;
        self.set_initializers()?;
        self.check_module_metadata()?;
        let end = self.stream.bits.position();
        let bodies = self.bodies(extents)?;
        self.stream.bits.seek(end);
        Ok(bodies)
    }

    fn module_record(&mut self, code: u32, fields: Fields<'_>) -> Result<()> {
        match code {
            module::TRIPLE => self.cx.triple = fields.text(&mut self.text)?.to_owned(),
            module::LAYOUT => self.cx.layout = DataLayout::new(fields.text(&mut self.text)?),
            module::VARIABLE => self.variable(fields)?,
            module::FUNCTION => self.declaration(fields)?,
            module::COMDAT => self.comdat(fields)?,
            module::ASSEMBLY => refuse(!fields.is_empty(), "modules with assembly code")?,
            module::ALIAS => return Err(unsupported("aliases")),
            module::PURGE_VALUES => return Err(unsupported("records that purge values")),
            // The names of sections and collectors matter only to symbols that have one.
            _ => {}
        }
        Ok(())
    }

    fn module_block(&mut self, id: u32) -> Result<()> {
        match BlockKind::from_code(id.into()) {
            Some(BlockKind::Abbreviations) => self.stream.shared_abbreviations(),
            Some(kind @ BlockKind::AttributeGroups) => self.block(kind, Self::attribute_groups),
            Some(kind @ BlockKind::AttributeLists) => self.block(kind, Self::attribute_lists),
            Some(kind @ BlockKind::Types) => self.block(kind, Self::type_table),
            Some(kind @ BlockKind::Constants) => self.block(kind, Self::constants),
            Some(kind @ BlockKind::Metadata) => self.block(kind, Self::metadata),
            Some(kind @ BlockKind::Symbols) => self.block(kind, |reader| reader.symbols(None)),
            Some(kind @ BlockKind::UseLists) => self.block(kind, Self::use_lists),
            _ => self.stream.skip_unknown(id),
        }
    }

    fn use_lists(&mut self) -> Result<()> {
        self.records(|_, code, fields| match code {
            use_lists::VALUE | use_lists::BLOCK => require(fields.len() >= 3, "a use-list order is too short"),
            _ => Ok(()),
        })
    }

    #[inline]
    fn ty(&self, field: u64) -> Result<Type> {
        look_up(&self.types, "type", field)
    }

    fn constant(&self, field: u64) -> Result<Const> {
        look_up(&self.values, "value", field)?.value.as_const().ok_or_else(|| malformed("a value should be constant"))
    }

    fn push_constant(&mut self, constant: Const) {
        self.values.push(Typed { value: constant.into(), ty: self.cx.constants.ty(constant) });
    }
}
