//! Fitting elements into registers. Stages are compiled apart and meet only through these numbers, so they are DXC's.
//!
//! Each element takes the first place that [`Registers`] allows. The two ways of packing differ in the order, and in
//! how they keep clip and cull distances within the two registers that those may have.
//!
//! ```text
//! float2 a : A;  float4 p : SV_Position;  float b : B;      prefix-stable: aab_ pppp      optimized: pppp aab_
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use dxil_shader::{Claim, Holding, Registers, SIGNATURE_ROWS, Side, SignatureElement, Stage, holding};

use crate::options::{Options, Switches};

const ALL_ROWS: Range<usize> = 0..SIGNATURE_ROWS;
const DISTANCE_ROWS: usize = 2;

/// An element's position in its signature, and what it claims.
type Item = (usize, Claim);

/// Gives each element that belongs in registers its place. An error is the position of one that does not fit.
pub(super) fn pack(elements: &mut [SignatureElement], stage: Stage, side: Side, options: Options) -> Result<(), usize> {
    let claim = |(position, element): (usize, &SignatureElement)| {
        let holding = holding(stage, side, element.semantic).filter(|&holding| holding != Holding::Unpacked)?;
        Some((position, Claim::new(element, holding, options.has(Switches::MIN_PRECISION))))
    };
    let mut items: Vec<Item> = elements.iter().enumerate().filter_map(claim).collect();
    items.sort_by_key(|&(position, _)| elements[position].stream);
    let streams = items.chunk_by_mut(|a, b| elements[a.0].stream == elements[b.0].stream);
    for stream in streams {
        match (stage, side) {
            (Stage::Vertex, Side::Input) => one_below_the_other(stream),
            (Stage::Pixel, Side::Output) => {
                stream.iter_mut().for_each(|(position, it)| *it = it.at(elements[*position].indices[0] as usize, 0))
            }
            _ if options.has(Switches::PACK_OPTIMIZED) => optimized(stream)?,
            _ => prefix_stable(stream)?,
        }
    }
    for (position, Claim { rows, columns, .. }) in items {
        (elements[position].start_row, elements[position].start_column) =
            (Some(rows.start as u32), Some(columns.start as u8));
    }
    Ok(())
}

fn one_below_the_other(items: &mut [Item]) {
    let mut row = 0;
    for (_, claim) in items {
        *claim = claim.at(row, 0);
        row = claim.rows.end;
    }
}

/// Takes the first place within `rows`. Several tessellation factors go in the last column, and leave the rest whole.
fn take_first(registers: &mut Registers, claim: &Claim, rows: Range<usize>) -> Option<Claim> {
    let columns = if is_column_of_factors(claim) { 3..4 } else { 0..4 };
    let places = rows.clone().flat_map(|row| columns.clone().map(move |column| claim.at(row, column)));
    places.take_while(|place| place.rows.end <= rows.end).find(|place| registers.take(place).is_ok())
}

fn take_each(registers: &mut Registers, items: &mut [Item], rows: Range<usize>) -> Result<(), usize> {
    for (position, claim) in items {
        *claim = take_first(registers, claim, rows.clone()).ok_or(*position)?;
    }
    Ok(())
}

fn is_column_of_factors(claim: &Claim) -> bool {
    claim.holding == Holding::TessFactor && claim.rows.len() > 1
}

fn prefix_stable(items: &mut [Item]) -> Result<(), usize> {
    let (mut registers, mut distances) = (Registers::default(), ReservedDistances::default());
    for (position, claim) in items {
        let place = match claim.holding {
            Holding::Distance => distances.take(&mut registers, claim),
            _ => take_first(&mut registers, claim, ALL_ROWS),
        };
        *claim = place.ok_or(*position)?;
    }
    Ok(())
}

/// Whole registers that are set aside for distances, since nobody knows how many more will come.
#[derive(Default)]
struct ReservedDistances {
    /// Where they are.
    rows: Vec<usize>,
    /// What is in them, from row 0 on.
    content: Registers,
}

impl ReservedDistances {
    fn take(&mut self, registers: &mut Registers, claim: &Claim) -> Option<Claim> {
        let place = take_first(&mut self.content, claim, 0..DISTANCE_ROWS)?;
        let missing = place.rows.end.saturating_sub(self.rows.len());
        let is_array = claim.rows.len() > 1;
        if missing > 0 {
            let first = self.rows.first().filter(|_| is_array).map_or(0, |row| row + 1);
            let whole = Claim { rows: 0..missing, columns: 0..4, ..*claim };
            self.rows.extend(take_first(registers, &whole, first..SIGNATURE_ROWS)?.rows);
        } else if is_array && self.rows[0] + 1 != self.rows[1] {
            return None;
        }
        Some(claim.at(self.rows[place.rows.start], place.columns.start))
    }
}

/// The kinds of element, in the order in which optimized packing takes them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    WholeRegisters,
    ColumnsOfFactors,
    User,
    System,
    Distances,
    Generated,
}

impl Turn {
    fn of(claim: &Claim) -> Self {
        match claim.holding {
            Holding::User | Holding::System if claim.columns.len() == 4 => Self::WholeRegisters,
            _ if is_column_of_factors(claim) => Self::ColumnsOfFactors,
            Holding::User => Self::User,
            Holding::Distance => Self::Distances,
            Holding::Generated => Self::Generated,
            _ => Self::System,
        }
    }
}

fn optimized(items: &mut [Item]) -> Result<(), usize> {
    items.sort_by_key(|(_, it)| (Turn::of(it), it.interpolation.code(), Reverse((it.rows.len(), it.columns.len()))));
    let mut registers = Registers::default();
    items.chunk_by_mut(|a, b| Turn::of(&a.1) == Turn::of(&b.1)).try_for_each(|turn| match Turn::of(&turn[0].1) {
        Turn::Distances if turn.iter().any(|(_, claim)| claim.rows.len() > 1) => in_adjacent_rows(&mut registers, turn),
        Turn::Distances => in_two_runs(&mut registers, turn),
        _ => take_each(&mut registers, turn, ALL_ROWS),
    })
}

/// The first two neighbouring registers that have room for all distances.
fn in_adjacent_rows(registers: &mut Registers, distances: &mut [Item]) -> Result<(), usize> {
    let attempt = |row| {
        let mut copy = registers.clone();
        take_each(&mut copy, distances, row..row + DISTANCE_ROWS).is_ok().then_some(copy)
    };
    *registers = ALL_ROWS.into_iter().find_map(attempt).ok_or(distances[0].0)?;
    Ok(())
}

/// Joins the distances into at most two runs of components, and fits each of those in as one element.
fn in_two_runs(registers: &mut Registers, distances: &mut [Item]) -> Result<(), usize> {
    take_each(&mut Registers::default(), distances, 0..DISTANCE_ROWS)?;
    distances.sort_by_key(|(_, claim)| claim.rows.start);
    for run in distances.chunk_by_mut(|a, b| a.1.rows == b.1.rows) {
        let (position, first) = &run[0];
        let joined = Claim { columns: 0..run.iter().map(|(_, claim)| claim.columns.len()).sum(), ..first.clone() };
        let place = take_first(registers, &joined, ALL_ROWS).ok_or(*position)?;
        run.iter_mut()
            .for_each(|(_, claim)| *claim = claim.at(place.rows.start, place.columns.start + claim.columns.start));
    }
    Ok(())
}
