//! Lists of any length, kept one after another in a pool.

/// A run of entries in a pool.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    /// The position of the first.
    pub start: u32,
    /// How many there are.
    pub len: u32,
}

impl Span {
    /// Adds `items` at the end of `pool`.
    pub fn append<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> Self {
        let start = pool.len() as u32;
        pool.extend_from_slice(items);
        Self { start, len: items.len() as u32 }
    }

    /// Where the entries are in the pool.
    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}
