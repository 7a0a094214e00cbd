//! Dealing out a cell's records among the assignments to it between two stops.

use dxil_source::WriteKind;
use foldhash::HashMap;
use smallvec::SmallVec;

use super::Content;
use super::journal::Journal;
use super::matching::{Origin, Record, Window};

/// By cell, for one window.
pub(super) type Rivalries = HashMap<u32, Rivalry>;

type Values = SmallVec<[Content; 4]>;

/// The sites that assign one cell, and the records that are left for them.
pub(super) struct Rivalry {
    cell: u32,
    /// The site of the running statement, if its record is known, and what that says. Up to it, all is settled.
    settled: Option<(usize, Content)>,
    /// The later sites, and how many of them surely ran.
    rivals: SmallVec<[usize; 4]>,
    certain: usize,
    /// How many of the cell's records are not theirs.
    taken: usize,
    /// Whether a site assigns another part of the variable.
    has_neighbour: bool,
    /// What their records say, once it is needed: as it stands, and without what only restates.
    values: [Option<Values>; 2],
}

impl Rivalry {
    pub fn new(window: &Window<'_>, cell: u32) -> Self {
        let near = window.sites_near(cell);
        let assigning =
            near.clone().filter(|(_, it)| it.target.kind != WriteKind::Declaration && window.covers(it, cell));
        let mut rivals: SmallVec<[usize; 4]> = assigning.map(|(index, _)| index).collect();
        let (records, mut settled, mut taken) = (window.records_of(cell, cell), None, 0);
        if let Some(running) = rivals.iter().rposition(|&rival| window.sites[rival].since.is_some())
            && let Some(own) = own_record(window, &rivals[running..], records)
        {
            (settled, taken) = (Some((rivals[running], records[own].content)), own + 1);
            rivals.drain(..=running);
        }
        let certain = rivals.iter().filter(|&&rival| window.sites[rival].passed.is_certain).count();
        let has_neighbour = near.clone().any(|(_, site)| !window.covers(site, cell));
        Self { cell, settled, rivals, certain, taken, has_neighbour, values: [None, None] }
    }

    /// What the cell holds after a site; `None` if it stays as it is.
    pub fn content(&mut self, window: &Window<'_>, index: usize, journal: &Journal<'_>) -> Option<Content> {
        let (cell, certain, count) = (self.cell, self.certain, self.rivals.len());
        let (site, program, is_optimized) = (&window.sites[index], window.program, window.program.is_optimized);
        let is_assigned = site.since.is_some_and(|tick| journal.is_assigned_since(cell, tick));
        match self.settled {
            Some((running, content)) if index <= running => return Some(content),
            None if count > 1 && is_assigned => return None,
            _ => {}
        }
        let (position, records) =
            (self.rivals.binary_search(&index).ok()?, &window.records_of(cell, cell)[self.taken..]);

        // An assignment to another part of a vector, matrix or word of bit-fields restates this one.
        let is_bare = site.since.is_none() && site.target.kind != WriteKind::Initialization;
        let is_restated = is_bare && self.has_neighbour || is_optimized && count > 1;
        let values = self.values[usize::from(is_restated)]
            .get_or_insert_with(|| values(records, count, is_restated.then(|| journal.get(cell)), is_optimized));

        let variable = program.variable_of(cell);
        let is_constant = variable.is_constant && (count == 1 || !is_optimized);
        let is_last = position + 1 == count;
        let is_believed = certain == count && site.target.is_exact || !is_optimized;
        // DXC may have deleted the branch of a `?`, `&&` or `||`, and no stop would be missing.
        let would_stop = !is_optimized && (site.target.kind != WriteKind::Conditional || site.since.is_none());
        Some(match values.last() {
            _ if site.is_unrecorded => Content::Lost,
            _ if values.len() == count && is_believed => values[position],
            Some(&last) if is_last && (is_constant || !is_optimized && values.len() >= certain) => last,
            Some(_) => Content::Lost,
            None if is_assigned => return None,
            // Unoptimized code has a stop for every assignment that runs, but DXC's none for that of a matrix.
            None if would_stop && !site.passed.is_certain && !program.types.has_matrix(variable.part.ty) => {
                return None;
            }
            None => match (records.last(), journal.get(cell)) {
                (Some(merge), _) if is_last && (is_constant || !is_optimized) => merge.content,
                // A copy that the compiler has elided gets its records with the original.
                (None, known @ Content::Known(_)) if !is_optimized && (is_constant || site.passed.statement == 0) => {
                    known
                }
                _ => Content::Lost,
            },
        })
    }
}

/// What so many `rivals` assigned, by their records. If those may restate a value, `before` is what the cell holds.
fn values(records: &[Record], rivals: usize, before: Option<Content>, is_optimized: bool) -> Values {
    let mut values: Values = records.iter().filter(|it| it.origin != Origin::Merge).map(|it| it.content).collect();
    if let Some(before) = before {
        values.dedup();
        values.drain(..usize::from(rivals == 1 && values.first() == Some(&before)));
    }
    // There is a record for each function that names a static, and an undefined one where a scope ends.
    if values.len() > rivals {
        values.retain(|value| is_optimized || *value != Content::Lost);
        values.dedup();
    }
    values
}

/// Which of a cell's records is that of the running statement. That is the first of the `rivals`.
///
/// In optimized code a later copy may take a value from it, as in `a = f(), b = g(); a = b;`, and its record looks
/// the same. So each later statement has to have a record of its own.
fn own_record(window: &Window<'_>, rivals: &[usize], records: &[Record]) -> Option<usize> {
    let own = records.iter().rposition(|record| record.origin == Origin::Statement)?;
    let running = window.sites[rivals[0]].target;
    let later = rivals.iter().map(|&it| window.sites[it].target).filter(|&it| !std::ptr::eq(it, running));
    let later = later.count();
    let changes = records[own..].windows(2).filter(|pair| pair[0].content != pair[1].content).count();
    let is_alone =
        || records[..own].iter().all(|it| it.origin != Origin::Statement || it.content == records[own].content);
    (!window.program.is_optimized || later == 0 || changes >= later && is_alone()).then_some(own)
}
