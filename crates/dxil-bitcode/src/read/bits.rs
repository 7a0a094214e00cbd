//! Numbers from a string of bits.

use crate::error::{Result, malformed, truncated};

/// How many bits [`Bits::peek`] is good for.
const WINDOW: u32 = 57;

/// A position in a string of bits. Past the end it reads zeros, so that a whole record needs one check.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    bytes: &'a [u8],
    pub position: usize,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    #[inline]
    pub fn remaining(&self) -> usize {
        (self.bytes.len() * 8).saturating_sub(self.position)
    }

    /// Fails if anything was read from past the end.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.position <= self.bytes.len() * 8 { Ok(()) } else { Err(truncated()) }
    }

    /// Moves to the next multiple of 32 bits.
    pub fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    #[inline(always)]
    fn peek(&self) -> u64 {
        #[cold]
        fn padded(tail: &[u8]) -> u64 {
            tail.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
        }
        let start = self.position / 8;
        let word = match self.bytes.get(start..start + 8).and_then(<[u8]>::first_chunk) {
            Some(&word) => u64::from_le_bytes(word),
            None => padded(self.bytes.get(start..).unwrap_or_default()),
        };
        word >> (self.position % 8)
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
        let value = self.peek() & ((1 << width) - 1);
        self.position += width as usize;
        value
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

    /// Fills `out` with numbers in chunks of six bits, which most of a module consists of.
    ///
    /// One mask finds where each number in the window ends, so their lengths cost no branches.
    #[inline(always)]
    pub fn fill_vbr6(&mut self, out: &mut [u64]) -> Result<()> {
        const TOP_BITS: u64 = 0o40_40_40_40_40_40_40_40_40;
        let (mut window, mut ends, mut start) = (0, 0, 0);
        for slot in out {
            if ends == 0 {
                self.position += start as usize;
                window = self.peek();
                (ends, start) = (!window & TOP_BITS, 0);
                if ends == 0 {
                    *slot = self.vbr(6)?;
                    continue;
                }
            }
            let chunks = (window & (ends ^ (ends - 1))) >> start;
            *slot = match chunks {
                0..0o1_00_00_00 => chunks & 0x1F | chunks >> 1 & 0x1F << 5 | chunks >> 2 & 0x1F << 10,
                _ => (0..9).fold(0, |value, chunk| value | chunks >> chunk & 0x1F << (5 * chunk)),
            };
            start = ends.trailing_zeros() + 1;
            ends &= ends - 1;
        }
        self.position += start as usize;
        Ok(())
    }
}
