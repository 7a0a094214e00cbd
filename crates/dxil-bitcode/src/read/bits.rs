//! Numbers from a string of bits.

use crate::error::{Result, malformed, truncated};
use crate::format::{CHAR6, Encoding};

/// How many bits one load gives, whatever the position within a byte.
const WINDOW: u32 = 57;

/// A position in a string of bits. Past the end it reads zeros, so that a whole record needs one check.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    bytes: &'a [u8],
    /// The next bits, of which `loaded` are real. Most records fit, so their fields need not wait for memory.
    window: u64,
    loaded: u32,
    /// The position just after those.
    window_end: usize,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, window: 0, loaded: 0, window_end: 0 }
    }

    /// Another reader of the same bits.
    #[inline(always)]
    pub fn at(&self, position: usize) -> Self {
        let mut bits = Self::new(self.bytes);
        bits.seek(position);
        bits.refill();
        bits
    }

    #[inline(always)]
    pub fn position(&self) -> usize {
        self.window_end - self.loaded as usize
    }

    #[inline(always)]
    pub fn seek(&mut self, position: usize) {
        (self.window, self.loaded, self.window_end) = (0, 0, position);
    }

    #[inline(always)]
    pub fn remaining(&self) -> usize {
        (self.bytes.len() * 8).saturating_sub(self.position())
    }

    /// Fails if anything was read from past the end.
    #[inline(always)]
    pub fn check(&self) -> Result<()> {
        if self.position() <= self.bytes.len() * 8 { Ok(()) } else { Err(truncated()) }
    }

    /// Moves to the next multiple of 32 bits.
    #[inline(always)]
    pub fn align(&mut self) {
        self.seek(self.position().next_multiple_of(32));
    }

    #[inline(always)]
    fn refill(&mut self) {
        #[cold]
        fn padded(bytes: &[u8], start: usize) -> u64 {
            bytes.iter().skip(start).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
        }
        let (position, start) = (self.position(), self.position() / 8);
        let word = match self.bytes.get(start..start + 8).and_then(<[u8]>::first_chunk) {
            Some(&word) => u64::from_le_bytes(word),
            None => padded(self.bytes, start),
        };
        (self.window, self.loaded, self.window_end) = (word >> (position % 8), WINDOW, position + WINDOW as usize);
    }

    #[inline(always)]
    fn consume(&mut self, width: u32) {
        self.window >>= width;
        self.loaded -= width;
    }

    /// A number of up to 64 bits.
    #[inline(always)]
    pub fn fixed(&mut self, width: u32) -> u64 {
        if width > WINDOW {
            return self.narrow(32) | self.narrow(width - 32) << 32;
        }
        self.narrow(width)
    }

    #[inline(always)]
    fn narrow(&mut self, width: u32) -> u64 {
        if width > self.loaded {
            self.refill();
        }
        let value = self.window & ((1 << width) - 1);
        self.consume(width);
        value
    }

    #[inline(always)]
    pub fn char6(&mut self) -> u64 {
        CHAR6[self.narrow(6) as usize].into()
    }

    /// A number in chunks of `width` bits.
    #[inline(always)]
    pub fn vbr(&mut self, width: u32) -> Result<u64> {
        let more = 1 << (width - 1);
        let (mut value, mut shift) = (0, 0);
        loop {
            let chunk = self.fixed(width);
            value |= (chunk & (more - 1)) << shift;
            if chunk & more == 0 {
                return Ok(value);
            }
            shift += width - 1;
            if shift >= u64::BITS {
                return Err(malformed("a number has more than 64 bits"));
            }
        }
    }

    /// A number in chunks of six bits, which most of a module consists of.
    #[inline(always)]
    pub fn vbr6(&mut self) -> Result<u64> {
        self.scalar(&const { Scalar::new(Encoding::Vbr(6)) })
    }

    /// The length of a list whose items take at least `width` bits each.
    #[inline(always)]
    pub fn count(&mut self, width: u32) -> Result<usize> {
        let count = self.vbr(6)?;
        if count.saturating_mul(width.into()) <= self.remaining() as u64 {
            Ok(count as usize)
        } else {
            Err(truncated())
        }
    }

    /// A field of any kind but an array. Unless it is very long, neither its kind nor its length costs a branch.
    #[inline(always)]
    pub fn scalar(&mut self, layout: &Scalar) -> Result<u64> {
        let mut ends = layout.ends(self.window);
        if ends.trailing_zeros() > self.loaded {
            self.refill();
            ends = layout.ends(self.window);
            if ends == 0 {
                let (end, value) = long_scalar(self.bytes, self.position(), layout.encoding)?;
                self.seek(end);
                return Ok(value);
            }
        }
        let value = layout.value(self.window & !ends & (ends - 1));
        self.consume(ends.trailing_zeros());
        Ok(value)
    }
}

/// The end and value of the field at `position`. It takes no [`Bits`], so that the caller's can stay in registers.
#[cold]
fn long_scalar(bytes: &[u8], position: usize, encoding: Encoding) -> Result<(usize, u64)> {
    let mut bits = Bits::new(bytes);
    bits.seek(position);
    let value = match encoding {
        Encoding::Fixed(width) => bits.fixed(width),
        Encoding::Vbr(width) => bits.vbr(width)?,
        Encoding::Char6 => bits.char6(),
        _ => return Err(malformed("an abbreviation has an array where a number belongs")),
    };
    Ok((bits.position(), value))
}

/// An [`Encoding`] as masks, for [`Bits::scalar`].
#[derive(Clone, Copy)]
pub struct Scalar {
    pub encoding: Encoding,
    literal: u64,
    /// The bit after each of the first chunks. The field ends there if the bit before is clear.
    possible_ends: u64,
    /// The bit after a field of one length.
    certain_end: u64,
    /// Where the bits of each chunk belong in the value.
    payloads: [u64; Self::CHUNKS],
}

impl Scalar {
    const CHUNKS: usize = 4;

    /// What does not fit the masks gets none, and is read the long way.
    pub const fn new(encoding: Encoding) -> Self {
        let mut layout = Self { encoding, literal: 0, possible_ends: 0, certain_end: 0, payloads: [0; Self::CHUNKS] };
        match encoding {
            Encoding::Literal(value) => (layout.literal, layout.certain_end) = (value, 1),
            Encoding::Fixed(width @ ..=WINDOW) => (layout.certain_end, layout.payloads[0]) = (1 << width, u64::MAX),
            Encoding::Vbr(width) if width * Self::CHUNKS as u32 <= WINDOW => {
                let mut chunk = 0;
                while chunk < Self::CHUNKS as u32 {
                    layout.possible_ends |= 1 << (width * (chunk + 1));
                    layout.payloads[chunk as usize] = ((1 << (width - 1)) - 1) << ((width - 1) * chunk);
                    chunk += 1;
                }
            }
            _ => {}
        }
        layout
    }

    /// A mask whose lowest bit is just after the field that `window` starts with.
    #[inline(always)]
    fn ends(&self, window: u64) -> u64 {
        !(window << 1) & self.possible_ends | self.certain_end
    }

    /// The value of a field that consists of exactly these bits.
    #[inline(always)]
    fn value(&self, bits: u64) -> u64 {
        let [first, second, third, fourth] = self.payloads;
        self.literal | bits & first | bits >> 1 & second | bits >> 2 & third | bits >> 3 & fourth
    }
}
