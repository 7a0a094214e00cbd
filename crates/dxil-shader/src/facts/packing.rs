//! Which elements may share the 32 registers of a signature.

use std::ops::Range;

use crate::{Holding, Interpolation, SignatureElement};

/// How many registers a signature has for each stream.
pub const SIGNATURE_ROWS: usize = 32;

/// What an element asks of its registers.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The registers.
    pub rows: Range<usize>,
    /// The components of each.
    pub columns: Range<usize>,
    /// What the system makes of the element.
    pub holding: Holding,
    /// How it is interpolated.
    pub interpolation: Interpolation,
    /// 16 or 32; `None` for other types.
    pub bits: Option<u32>,
}

/// Why an element cannot have the registers that it claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// There are no such registers.
    OutOfRange,
    /// A system value would come to lie in a range that code may index.
    Indexing,
    /// A register is interpolated in another way.
    Interpolation,
    /// A register has components of another width.
    Width,
    /// A component is taken.
    Overlap,
    /// A user's value would stand right of a system value, or either of a generated one.
    Order,
}

impl Claim {
    /// The claim of `element` at its place, or else at the first. A value of minimum precision takes 32 bits.
    pub fn new(element: &SignatureElement, holding: Holding, has_min_precision: bool) -> Self {
        let bits = match element.component_type.bits() {
            Some(16) if !has_min_precision => Some(16),
            Some(..=32) => Some(32),
            _ => None,
        };
        let (rows, columns) = (0..element.rows as usize, 0..element.columns.into());
        let (row, column) = (element.start_row.unwrap_or(0), element.start_column.unwrap_or(0));
        Self { rows, columns, holding, interpolation: element.interpolation, bits }.at(row as usize, column.into())
    }

    /// The same claim from this row and column.
    pub fn at(&self, row: usize, column: usize) -> Self {
        Self { rows: row..row.saturating_add(self.rows.len()), columns: column..column + self.columns.len(), ..*self }
    }

    /// Within a register, no element may stand right of one with a higher rank.
    fn rank(&self) -> u8 {
        match self.holding {
            Holding::User => 0,
            Holding::Generated => 2,
            _ => 1,
        }
    }

    fn forbids_indexing(&self) -> bool {
        matches!(self.holding, Holding::System | Holding::Generated)
    }

    /// One bit each for whether the element goes on above and below this row.
    fn neighbours(&self, row: usize) -> u8 {
        u8::from(row > self.rows.start) | u8::from(row + 1 < self.rows.end) << 1
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Register {
    /// The rank of the element in each component.
    ranks: [Option<u8>; 4],
    interpolation: Interpolation,
    bits: Option<u32>,
    /// The neighbours with which it forms a range that code may index.
    neighbours: u8,
    /// That range must not grow.
    is_closed: bool,
}

impl Register {
    fn conflict(&self, claim: &Claim, neighbours: u8) -> Option<Conflict> {
        let joined = self.neighbours | neighbours;
        let breaks_indexing = claim.forbids_indexing() && self.neighbours != 0
            || self.is_closed && joined != self.neighbours
            || claim.holding == Holding::TessFactor && joined != neighbours;
        let (left, right) = (&self.ranks[..claim.columns.start], &self.ranks[claim.columns.end..]);
        let rank = claim.rank();
        if breaks_indexing {
            Some(Conflict::Indexing)
        } else if ![Interpolation::Undefined, claim.interpolation].contains(&self.interpolation) {
            Some(Conflict::Interpolation)
        } else if self.bits.is_some() && self.bits != claim.bits {
            Some(Conflict::Width)
        } else if self.ranks[claim.columns.clone()].iter().any(Option::is_some) {
            Some(Conflict::Overlap)
        } else if left.iter().flatten().any(|&it| it > rank) || right.iter().flatten().any(|&it| it < rank) {
            Some(Conflict::Order)
        } else {
            None
        }
    }
}

/// The registers of one stream.
#[derive(Clone, Debug, Default)]
pub struct Registers([Register; SIGNATURE_ROWS]);

impl Registers {
    /// What stands against the claim, if anything does.
    pub fn conflict(&self, claim: &Claim) -> Option<Conflict> {
        let Some(registers) = self.0.get(claim.rows.clone()).filter(|_| claim.columns.end <= 4) else {
            return Some(Conflict::OutOfRange);
        };
        registers.iter().zip(claim.rows.clone()).find_map(|(it, row)| it.conflict(claim, claim.neighbours(row)))
    }

    /// Takes the registers, if nothing stands against it.
    pub fn take(&mut self, claim: &Claim) -> Result<(), Conflict> {
        self.conflict(claim).map_or(Ok(()), Err)?;
        for (register, row) in self.0[claim.rows.clone()].iter_mut().zip(claim.rows.clone()) {
            register.ranks[claim.columns.clone()].fill(Some(claim.rank()));
            (register.interpolation, register.bits) = (claim.interpolation, claim.bits);
            register.neighbours |= claim.neighbours(row);
            register.is_closed |= claim.forbids_indexing() || claim.holding == Holding::TessFactor;
        }
        Ok(())
    }

    /// Whether the system can add the view's number, which shares no register with 16- or 32-bit values.
    pub fn has_room_for_view_id(&self) -> bool {
        let (holding, interpolation) = (Holding::Generated, Interpolation::Constant);
        let claim = Claim { rows: 0..1, columns: 3..4, holding, interpolation, bits: None };
        self.0.iter().any(|register| register.conflict(&claim, 0).is_none())
    }
}
