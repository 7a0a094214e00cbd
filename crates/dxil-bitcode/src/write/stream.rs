//! Bits, records and blocks.

use super::abbreviations::Abbreviation;
use crate::BlockKind;
use crate::format::{CHAR6, Encoding, encoding, entry};

/// The position of each byte in [`CHAR6`], or 64.
const CHAR6_POSITIONS: [u8; 256] = {
    let (mut positions, mut position) = ([64; 256], 0);
    while position < CHAR6.len() {
        positions[CHAR6[position] as usize] = position as u8;
        position += 1;
    }
    positions
};

/// For the upper ten bits of a number of fifteen: its encoding in chunks of six, from the bit that ends the first
/// chunk on, and the width of it all.
const VBR6_UPPER_CHUNKS: [(u16, u8); 1024] = {
    let (mut table, mut upper) = ([(0, 6); 1024], 1);
    while upper < 1024 {
        table[upper as usize] =
            if upper < 32 { (upper << 1 | 1, 12) } else { (upper >> 5 << 7 | 1 << 6 | (upper & 31) << 1 | 1, 18) };
        upper += 1;
    }
    table
};

pub fn is_char6(text: &[u8]) -> bool {
    text.iter().all(|&byte| CHAR6_POSITIONS[usize::from(byte)] < 64)
}

/// How many bits it takes to write `largest`.
pub fn width_for(largest: usize) -> u32 {
    usize::BITS - largest.leading_zeros()
}

/// What [`Stream::leave`] needs.
pub struct OpenBlock {
    outer_entry_width: u32,
    /// Where the contents start, just after their length.
    start: usize,
}

pub struct Stream {
    /// Longer than what was written, so that a whole word can be stored at the end without a branch on its length.
    bytes: Vec<u8>,
    end: End,
    entry_width: u32,
}

/// Where the next bit goes.
#[derive(Clone, Copy, Default)]
struct End {
    whole_bytes: usize,
    /// The bits after those: fewer than eight.
    pending: u64,
    pending_len: u32,
}

/// Appends within room that has been made, with its state in registers.
struct Pen<'a> {
    bytes: &'a mut [u8],
    end: End,
}

impl Pen<'_> {
    /// No field takes more bytes than this, nor does the start of a record.
    const LONGEST_FIELD: usize = 12;

    /// Appends up to 56 bits.
    #[inline(always)]
    fn fixed(&mut self, value: u64, width: u32) {
        let End { whole_bytes, pending, pending_len } = self.end;
        let (word, len) = (pending | value << pending_len, pending_len + width);
        self.bytes[whole_bytes..whole_bytes + 8].copy_from_slice(&word.to_le_bytes());
        self.end =
            End { whole_bytes: whole_bytes + len as usize / 8, pending: word >> (len & 56), pending_len: len % 8 };
    }

    #[inline(always)]
    fn vbr(&mut self, mut value: u64, width: u32) {
        let (step, more) = (width - 1, 1 << (width - 1));
        while value >> (3 * step) != 0 {
            self.fixed(value & (more - 1) | more, width);
            value >>= step;
        }
        // Up to three chunks at once, without a branch on how many.
        let (second, third) = (value >> step != 0, value >> (2 * step) != 0);
        let low = value & (more - 1) | u64::from(second) << step;
        let middle = value >> step & (more - 1) | u64::from(third) << step;
        let chunks = 1 + u32::from(second) + u32::from(third);
        self.fixed(low | middle << width | value >> (2 * step) << (2 * width), chunks * width);
    }

    /// Up to three fields in chunks of six bits. Unless one is large, they take one store and no branch.
    #[inline(always)]
    fn vbr6_run<const N: usize>(&mut self, values: [u64; N]) {
        if values.iter().fold(0, |all, value| all | value) >= 1 << 15 {
            return self.long_vbr6_run(&values);
        }
        let (mut word, mut len) = (0, 0);
        for value in values {
            let (upper, width) = VBR6_UPPER_CHUNKS[(value >> 5) as usize % VBR6_UPPER_CHUNKS.len()];
            word |= (value & 31 | u64::from(upper) << 5) << len;
            len += u32::from(width);
        }
        self.fixed(word, len);
    }

    #[inline(always)]
    fn long_vbr6_run(&mut self, values: &[u64]) {
        std::hint::cold_path();
        values.iter().for_each(|&value| self.vbr(value, 6));
    }

    /// Bytes of eight bits each.
    #[inline(always)]
    fn bytes(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks::<4>();
        words.iter().for_each(|&word| self.fixed(u32::from_le_bytes(word).into(), 32));
        rest.iter().for_each(|&byte| self.fixed(byte.into(), 8));
    }

    #[inline(always)]
    fn field(&mut self, value: u64, encoding: Encoding) {
        match encoding {
            Encoding::Literal(literal) => debug_assert_eq!(value, literal),
            Encoding::Fixed(width) => self.fixed(value, width),
            Encoding::Vbr(width) => self.vbr(value, width),
            Encoding::Char6 => self.fixed(CHAR6_POSITIONS[usize::from(value as u8)].into(), 6),
            Encoding::Array | Encoding::Blob => unreachable!("these are no single fields"),
        }
    }
}

impl Stream {
    pub fn new(magic: [u8; 4], expected_len: usize) -> Self {
        let mut stream = Self { bytes: vec![0; expected_len], end: End::default(), entry_width: 2 };
        stream.append(1, |pen| pen.fixed(u32::from_le_bytes(magic).into(), 32));
        stream
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.truncate(self.end.whole_bytes);
        self.bytes
    }

    /// Lets `write` append the start of a record and up to this many fields.
    #[inline(always)]
    fn append(&mut self, fields: usize, write: impl FnOnce(&mut Pen<'_>)) {
        let needed = self.end.whole_bytes + (fields + 3) * Pen::LONGEST_FIELD;
        if self.bytes.len() < needed {
            self.grow(needed);
        }
        let mut pen = Pen { bytes: &mut self.bytes, end: self.end };
        write(&mut pen);
        self.end = pen.end;
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        self.bytes.resize(needed + 4096, 0);
    }

    /// Appends an entry's number, then whatever `rest` does.
    #[inline(always)]
    fn entry(&mut self, id: u32, fields: usize, rest: impl FnOnce(&mut Pen<'_>)) {
        let entry_width = self.entry_width;
        self.append(
            fields,
            #[inline(always)]
            |pen| {
                pen.fixed(id.into(), entry_width);
                rest(pen);
            },
        );
    }

    fn align(&mut self) {
        let position = self.end.whole_bytes * 8 + self.end.pending_len as usize;
        self.append(1, |pen| pen.fixed(0, (position.next_multiple_of(32) - position) as u32));
    }

    #[must_use]
    pub fn enter(&mut self, kind: BlockKind) -> OpenBlock {
        let entry_width = match kind {
            BlockKind::Abbreviations => 2,
            BlockKind::Types | BlockKind::Constants | BlockKind::Symbols | BlockKind::Function => 4,
            _ => 3,
        };
        self.entry(entry::ENTER_BLOCK, 2, |pen| {
            pen.vbr(kind.code().into(), 8);
            pen.vbr(entry_width.into(), 4);
        });
        self.align();
        self.append(1, |pen| pen.fixed(0, 32));
        let outer_entry_width = std::mem::replace(&mut self.entry_width, entry_width);
        OpenBlock { outer_entry_width, start: self.end.whole_bytes }
    }

    pub fn leave(&mut self, OpenBlock { outer_entry_width, start }: OpenBlock) {
        self.entry(entry::END_BLOCK, 0, |_| {});
        self.align();
        let words = (self.end.whole_bytes - start) as u32 / 4;
        self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
        self.entry_width = outer_entry_width;
    }

    /// Defines the next abbreviation.
    pub fn define(&mut self, encodings: &[Encoding]) {
        self.entry(entry::DEFINE_ABBREVIATION, encodings.len(), |pen| {
            pen.vbr(encodings.len() as u64, 5);
            for &field in encodings {
                let (kind, width) = match field {
                    Encoding::Literal(value) => {
                        pen.fixed(1, 1);
                        pen.vbr(value, 8);
                        continue;
                    }
                    Encoding::Fixed(width) => (encoding::FIXED, Some(width)),
                    Encoding::Vbr(width) => (encoding::VBR, Some(width)),
                    Encoding::Array => (encoding::ARRAY, None),
                    Encoding::Char6 => (encoding::CHAR6, None),
                    Encoding::Blob => (encoding::BLOB, None),
                };
                pen.fixed(u64::from(kind) << 1, 4);
                width.into_iter().for_each(|width| pen.vbr(width.into(), 5));
            }
        });
    }

    /// A record without an abbreviation.
    pub fn record(&mut self, code: u32, fields: &[u64]) {
        self.entry(entry::PLAIN_RECORD, fields.len(), |pen| {
            pen.vbr6_run([code.into(), fields.len() as u64]);
            let (triples, rest) = fields.as_chunks::<3>();
            triples.iter().for_each(|&triple| pen.vbr6_run(triple));
            match *rest {
                [a, b] => pen.vbr6_run([a, b]),
                [a] => pen.vbr6_run([a]),
                _ => {}
            }
        });
    }

    /// A record through an abbreviation that has no array. `fields` follow the code.
    #[inline(always)]
    pub fn short<const N: usize>(&mut self, abbreviation: Abbreviation<N>, fields: &[u64]) {
        self.entry(
            abbreviation.id,
            N,
            #[inline(always)]
            |pen| {
                // Unrolled, so that each field's encoding is chosen at compile time.
                macro_rules! unrolled {
                    ($($position:literal)*) => {
                        $(if let Some(&encoding) = abbreviation.encodings.get($position) {
                            pen.field(fields[$position - 1], encoding);
                        })*
                    };
                }
                const { assert!(N <= 7) };
                unrolled!(1 2 3 4 5 6);
            },
        );
    }

    /// A record through an abbreviation that is a literal code and an array of bytes.
    pub fn text(&mut self, abbreviation: Abbreviation<3>, text: &[u8]) {
        debug_assert!(matches!(abbreviation.encodings, [Encoding::Literal(_), Encoding::Array, Encoding::Fixed(8)]));
        self.entry(abbreviation.id, 2 + text.len() / Pen::LONGEST_FIELD, |pen| {
            pen.vbr(text.len() as u64, 6);
            pen.bytes(text);
        });
    }

    /// A record through an abbreviation that ends in an array. `head` has a value for each field before that, but
    /// for the code if it is a literal.
    #[inline(always)]
    pub fn list<const N: usize, T: Copy + Into<u64>>(
        &mut self,
        abbreviation: Abbreviation<N>,
        head: &[u64],
        items: &[T],
    ) {
        self.entry(
            abbreviation.id,
            N + items.len(),
            #[inline(always)]
            |pen| {
                let encodings = &abbreviation.encodings[N - 2 - head.len()..];
                head.iter().zip(encodings).for_each(|(&field, &encoding)| pen.field(field, encoding));
                pen.vbr(items.len() as u64, 6);
                items.iter().for_each(|&item| pen.field(item.into(), abbreviation.encodings[N - 1]));
            },
        );
    }
}
