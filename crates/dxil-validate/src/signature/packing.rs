//! Which elements may share the 32 registers of a signature.

use std::ops::Range;

use dxil_shader::{Holding, Interpolation};

use crate::Rule;

/// What an element asks of its registers.
pub struct Claim {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pub holding: Holding,
    pub interpolation: Interpolation,
    /// 16 or 32; `None` for other types.
    pub bits: Option<u32>,
}

impl Claim {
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

#[derive(Clone, Copy, Default)]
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
    fn conflict(&self, claim: &Claim, neighbours: u8) -> Option<Rule> {
        let joined = self.neighbours | neighbours;
        let breaks_indexing = claim.forbids_indexing() && self.neighbours != 0
            || self.is_closed && joined != self.neighbours
            || claim.holding == Holding::TessFactor && joined != neighbours;
        let (left, right) = (&self.ranks[..claim.columns.start], &self.ranks[claim.columns.end..]);
        let rank = claim.rank();
        if breaks_indexing {
            Some(Rule::MetaSignatureIndexConflict)
        } else if ![Interpolation::Undefined, claim.interpolation].contains(&self.interpolation) {
            Some(Rule::MetaInterpModeInOneRow)
        } else if self.bits.is_some() && self.bits != claim.bits {
            Some(Rule::MetaSignatureDataWidth)
        } else if self.ranks[claim.columns.clone()].iter().any(Option::is_some) {
            Some(Rule::MetaSignatureOverlap)
        } else if left.iter().flatten().any(|&it| it > rank) || right.iter().flatten().any(|&it| it < rank) {
            Some(Rule::MetaSignatureIllegalComponentOrder)
        } else {
            None
        }
    }
}

/// The registers of one stream.
#[derive(Default)]
pub struct Registers([Register; 32]);

impl Registers {
    /// Takes the registers, or returns the rule that forbids it.
    pub fn take(&mut self, claim: &Claim) -> Result<(), Rule> {
        let registers = self.0.get_mut(claim.rows.clone()).filter(|_| claim.columns.end <= 4);
        let registers = registers.ok_or(Rule::MetaSignatureOutOfRange)?;
        for (register, row) in registers.iter().zip(claim.rows.clone()) {
            register.conflict(claim, claim.neighbours(row)).map_or(Ok(()), Err)?;
        }
        for (register, row) in registers.iter_mut().zip(claim.rows.clone()) {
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
