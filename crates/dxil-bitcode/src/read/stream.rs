//! Blocks, abbreviations and records: the layer of bitcode that knows nothing of modules.

use dxil_ir::limits;

use super::bits::{Bits, Scalar};
use super::fields::Record;
use crate::error::{Result, malformed, over_limit, require, truncated, unknown};
use crate::format::{Encoding, abbreviations, encoding, entry};
use crate::{BlockKind, Cause, Error, Warning};

/// What comes next in a block.
pub enum Entry {
    End,
    /// A block of this number, which has to be entered or skipped.
    Block(u32),
    /// A record with this code.
    Record(u32),
}

/// A run of [`Stream::layouts`], which starts with that of the code.
#[derive(Clone, Copy)]
struct Abbreviation {
    start: usize,
    /// The first array or blob after the code, or else the end.
    first_list: usize,
    end: usize,
}

/// The state that belongs to the innermost block.
pub struct Scope {
    kind: Option<BlockKind>,
    entry_width: u32,
    /// Where its abbreviations start in [`Stream::abbreviations`].
    first_abbreviation: usize,
}

pub struct Stream<'a> {
    pub bits: Bits<'a>,
    /// Where the latest entry starts, in bits.
    pub entry_start: usize,
    pub warnings: Vec<Warning>,
    scope: Scope,
    layouts: Vec<Scalar>,
    /// Those of all open blocks, outermost first.
    abbreviations: Vec<Abbreviation>,
    /// Those that every block of some number starts with.
    shared: Vec<(u32, Abbreviation)>,
    allowance: usize,
}

impl<'a> Stream<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bits: Bits::new(bytes),
            entry_start: 0,
            warnings: Vec::new(),
            scope: Scope { kind: None, entry_width: 2, first_abbreviation: 0 },
            layouts: Vec::with_capacity(128),
            abbreviations: Vec::with_capacity(16),
            shared: Vec::with_capacity(16),
            allowance: bytes.len().saturating_mul(limits::BITCODE_EXPANSION),
        }
    }

    /// `cause`, at the place where reading stopped. Past the end, whatever seemed wrong was only padding.
    pub fn locate(&self, cause: Cause) -> Error {
        let cause = if self.bits.check().is_ok() { cause } else { Cause::Truncated };
        Error { offset: self.entry_start / 8, block: self.scope.kind, cause }
    }

    /// Accounts for work that takes no bits of its own, so that time and memory stay linear in the input.
    #[inline]
    pub fn spend(&mut self, items: usize) -> Result<()> {
        let exhausted = || over_limit("the number of items for each byte", limits::BITCODE_EXPANSION as u64);
        self.allowance = self.allowance.checked_sub(items).ok_or_else(exhausted)?;
        Ok(())
    }

    /// The next entry. A record's fields go to `record`.
    #[inline(always)]
    pub fn next(&mut self, record: &mut Record) -> Result<Entry> {
        loop {
            match self.entry(record)? {
                None => {
                    let abbreviation = self.define_abbreviation()?;
                    self.abbreviations.push(abbreviation);
                }
                Some(entry) => return Ok(entry),
            }
        }
    }

    /// The code of the next record, in a block that should hold no others.
    pub fn next_record(&mut self, record: &mut Record) -> Result<Option<u32>> {
        loop {
            match self.next(record)? {
                Entry::End => return Ok(None),
                Entry::Block(id) => self.skip_unknown(id)?,
                Entry::Record(code) => return Ok(Some(code)),
            }
        }
    }

    /// The number of the next block, outside all blocks.
    pub fn next_outermost_block(&mut self) -> Result<u32> {
        self.entry_start = self.bits.position();
        let id = self.bits.fixed(self.scope.entry_width);
        self.bits.check()?;
        require(id == entry::ENTER_BLOCK.into(), "a block should start here")?;
        Ok(self.bits.vbr(8)? as u32)
    }

    /// The next entry, or `None` at the start of an abbreviation's definition.
    #[inline(always)]
    fn entry(&mut self, record: &mut Record) -> Result<Option<Entry>> {
        self.entry_start = self.bits.position();
        // A reader of its own stays in registers.
        let mut bits = self.bits.at(self.entry_start);
        let id = bits.fixed(self.scope.entry_width) as u32;
        let entry = match id {
            entry::END_BLOCK => {
                bits.align();
                Some(Entry::End)
            }
            entry::ENTER_BLOCK => Some(Entry::Block(bits.vbr(8)? as u32)),
            entry::DEFINE_ABBREVIATION => None,
            entry::PLAIN_RECORD => {
                let code = bits.vbr(6)?;
                let count = bits.count(6)?;
                for field in record.room(count) {
                    *field = bits.vbr6()?;
                }
                Some(Entry::Record(code as u32))
            }
            _ => {
                let position = self.scope.first_abbreviation + (id - entry::FIRST_ABBREVIATION) as usize;
                let Some(&Abbreviation { start, first_list, end }) = self.abbreviations.get(position) else {
                    return bits.check().and(Err(unknown("abbreviation", id.into())));
                };
                self.spend(end - start)?;
                let code = match &self.layouts[start] {
                    Scalar { encoding: Encoding::Literal(code), .. } => *code,
                    layout => bits.scalar(layout)?,
                };
                let scalars = &self.layouts[start + 1..first_list];
                for (field, layout) in record.room(scalars.len()).iter_mut().zip(scalars) {
                    *field = bits.scalar(layout)?;
                }
                if first_list != end {
                    let rest = bits.at(bits.position());
                    bits.seek(record.extend(|fields| lists(rest, &self.layouts[first_list..end], fields))?);
                }
                Some(Entry::Record(code as u32))
            }
        };
        self.bits.seek(bits.position());
        bits.check()?;
        Ok(entry)
    }

    /// Reads the rest of a block's header: the width of its entries, and where it says that it ends.
    fn header(&mut self) -> Result<(u64, usize)> {
        let entry_width = self.bits.vbr(4)?;
        self.bits.align();
        let words = self.bits.fixed(32) as usize;
        self.bits.check()?;
        Ok((entry_width, self.bits.position().saturating_add(words.saturating_mul(32))))
    }

    /// Enters the block that was just announced, and returns the scope to [`leave`](Self::leave) it for.
    pub fn enter(&mut self, kind: BlockKind) -> Result<Scope> {
        let (entry_width, _) = self.header()?;
        require((1..=64).contains(&entry_width), "a block's entries have an impossible width")?;
        let first_abbreviation = self.abbreviations.len();
        self.spend(self.shared.len())?;
        let shared = self.shared.iter().filter(|(block, _)| *block == kind.code());
        self.abbreviations.extend(shared.map(|(_, abbreviation)| *abbreviation));
        let scope = Scope { kind: Some(kind), entry_width: entry_width as u32, first_abbreviation };
        Ok(std::mem::replace(&mut self.scope, scope))
    }

    pub fn leave(&mut self, outer: Scope) {
        self.abbreviations.truncate(self.scope.first_abbreviation);
        self.scope = outer;
    }

    /// Passes over the block that was just announced.
    pub fn skip(&mut self) -> Result<()> {
        let (_, end) = self.header()?;
        self.bits.seek(end);
        self.bits.check()
    }

    pub fn skip_unknown(&mut self, id: u32) -> Result<()> {
        self.warnings.push(Warning::UnknownBlock { offset: self.entry_start / 8, id });
        self.skip()
    }

    /// Reads the block that defines abbreviations for other blocks. Only the first counts.
    pub fn shared_abbreviations(&mut self) -> Result<()> {
        if !self.shared.is_empty() {
            return self.skip_unknown(BlockKind::Abbreviations.code());
        }
        let outer = self.enter(BlockKind::Abbreviations)?;
        let (mut target, mut record) = (None, Record::default());
        let no_target = || malformed("a definition does not say which block it is for");
        loop {
            match self.entry(&mut record)? {
                None => {
                    let definition = (target.ok_or_else(no_target)?, self.define_abbreviation()?);
                    self.shared.push(definition);
                }
                Some(entry) => match entry {
                    Entry::End => break,
                    Entry::Block(id) => self.skip_unknown(id)?,
                    Entry::Record(abbreviations::SET_BLOCK) => target = Some(record.fields().take()? as u32),
                    Entry::Record(abbreviations::BLOCK_NAME | abbreviations::RECORD_NAME) if target.is_none() => {
                        return Err(no_target());
                    }
                    Entry::Record(_) => {}
                },
            }
        }
        self.leave(outer);
        Ok(())
    }

    fn define_abbreviation(&mut self) -> Result<Abbreviation> {
        let (count, start) = (self.bits.vbr(5)?, self.layouts.len());
        require(count != 0, "an abbreviation has no fields")?;
        if count > self.bits.remaining() as u64 {
            return Err(truncated());
        }
        for _ in 0..count {
            let encoding = read_encoding(&mut self.bits);
            self.bits.check()?;
            self.layouts.push(Scalar::new(encoding?));
        }
        let end = self.layouts.len();
        let is_list = |&position: &usize| matches!(self.layouts[position].encoding, Encoding::Array | Encoding::Blob);
        Ok(Abbreviation { start, first_list: (start + 1..end).find(is_list).unwrap_or(end), end })
    }
}

fn read_encoding(bits: &mut Bits<'_>) -> Result<Encoding> {
    if bits.fixed(1) == 1 {
        return Ok(Encoding::Literal(bits.vbr(8)?));
    }
    Ok(match bits.fixed(3) as u32 {
        kind @ (encoding::FIXED | encoding::VBR) => match bits.vbr(5)? {
            0 => Encoding::Literal(0),
            width @ 1..=64 if kind == encoding::FIXED => Encoding::Fixed(width as u32),
            width @ 1..=64 => Encoding::Vbr(width as u32),
            _ => return Err(malformed("an abbreviation has a field of more than 64 bits")),
        },
        encoding::ARRAY => Encoding::Array,
        encoding::CHAR6 => Encoding::Char6,
        encoding::BLOB => Encoding::Blob,
        other => return Err(unknown("field encoding", other.into())),
    })
}

/// Reads the fields after the code, from the first array or blob on, and returns where they end.
fn lists(mut bits: Bits<'_>, mut layouts: &[Scalar], fields: &mut Vec<u64>) -> Result<usize> {
    while let Some(layout) = layouts.split_off_first() {
        match (layout.encoding, layouts) {
            (Encoding::Array, [element]) => return array(bits, element, fields),
            (Encoding::Blob, _) => {
                let len = bits.count(8)?;
                bits.align();
                fields.extend((0..len).map(|_| bits.fixed(8)));
                bits.align();
            }
            _ => fields.push(bits.scalar(layout)?),
        }
    }
    Ok(bits.position())
}

fn array(mut bits: Bits<'_>, element: &Scalar, fields: &mut Vec<u64>) -> Result<usize> {
    match element.encoding {
        // Embedded sources make long ones of these.
        Encoding::Fixed(8) => {
            let (count, start) = (bits.count(8)?, fields.len());
            fields.resize(start + count, 0);
            let (words, rest) = fields[start..].as_chunks_mut::<4>();
            words.iter_mut().for_each(|word| *word = (bits.fixed(32) as u32).to_le_bytes().map(u64::from));
            rest.fill_with(|| bits.fixed(8));
        }
        Encoding::Fixed(width) => fields.extend((0..bits.count(width)?).map(|_| bits.fixed(width))),
        Encoding::Char6 => fields.extend((0..bits.count(6)?).map(|_| bits.char6())),
        Encoding::Vbr(width) => {
            for _ in 0..bits.count(width)? {
                fields.push(bits.scalar(element)?);
            }
        }
        _ => return Err(malformed("an array's elements have no encoding")),
    }
    Ok(bits.position())
}
