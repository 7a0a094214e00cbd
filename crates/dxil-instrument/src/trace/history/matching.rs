//! Matching the records between two stops with the assignments that the source makes between them.

use dxil_source::{Passed, WriteKind};

use super::journal::Journal;
use super::program::Target;
use super::rivalry::{Rivalries, Rivalry};
use super::{Content, Program};
use crate::trace::symbols::Shape;

/// What a store says a cell holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub cell: u32,
    pub content: Content,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// The statement of the last stop.
    Statement,
    /// A join of paths.
    Merge,
    Unknown,
}

/// An assignment between the two stops.
pub(super) struct Site<'a> {
    pub target: &'a Target,
    pub passed: Passed,
    /// The tick at which its statement started, if that was at a stop.
    pub since: Option<u32>,
    /// Whether its statement goes on, so that a record may still come.
    pub is_unfinished: bool,
    /// Whether it may have run without a true record, so that only one that is known to be its own counts.
    pub is_unrecorded: bool,
}

/// What happens between two stops.
pub(super) struct Window<'a> {
    pub program: &'a Program,
    pub records: Vec<Record>,
    pub sites: Vec<Site<'a>>,
    /// The variable and position of each site, in order, while the window is open.
    by_variable: Vec<(usize, usize)>,
    /// The records that no site explains, and that wait for the next stop.
    late: Vec<Record>,
}

impl<'a> Window<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, records: Vec::new(), sites: Vec::new(), by_variable: Vec::new(), late: Vec::new() }
    }

    /// The sites that assign any part of a cell's variable, with their positions.
    pub fn sites_near(&self, cell: u32) -> impl DoubleEndedIterator<Item = (usize, &Site<'a>)> + Clone {
        let variable = self.program.owner(cell);
        let rest = &self.by_variable[self.by_variable.partition_point(|&(own, _)| own < variable)..];
        rest[..rest.partition_point(|&(own, _)| own == variable)].iter().map(|&(_, site)| (site, &self.sites[site]))
    }

    /// The last site that assigns a cell.
    fn last_site(&self, cell: u32) -> Option<&Site<'a>> {
        self.sites_near(cell).map(|(_, site)| site).rfind(|site| self.covers(site, cell))
    }

    pub fn covers(&self, site: &Site<'_>, cell: u32) -> bool {
        site.target.parts.iter().any(|&part| self.program.types.has(part, cell))
    }

    /// The records of the cells from `first` to `last`, once they are sorted.
    pub fn records_of(&self, first: u32, last: u32) -> &[Record] {
        let rest = &self.records[self.records.partition_point(|record| record.cell < first)..];
        &rest[..rest.partition_point(|record| record.cell <= last)]
    }

    pub fn has_record(&self, cell: u32) -> bool {
        !self.records_of(cell, cell).is_empty()
    }

    /// What the last record of a cell says, unless a site may have made it.
    pub fn unexplained(&self, cell: u32) -> Option<Content> {
        let last = self.records_of(cell, cell).last()?;
        self.last_site(cell).is_none().then_some(last.content)
    }

    /// Sorts the records, and applies those that no site explains and that belong to the running statement.
    ///
    /// Where a function returns, they may be of the caller's code, and reach a parameter only through its argument.
    pub fn open(&mut self, journal: &mut Journal<'_>, is_returning: bool) {
        self.records.sort_by_key(|record| record.cell);
        self.by_variable.extend(self.sites.iter().map(|site| site.target.variable).zip(0..));
        self.by_variable.sort_unstable();
        for records in self.records.chunk_by(|a, b| a.cell == b.cell) {
            let record = records[records.len() - 1];
            if self.last_site(record.cell).is_some() {
                continue;
            }
            // In optimized code such a record can only end a value, which is never too early.
            let is_callers =
                is_returning && (!self.program.is_optimized || self.program.variable_of(record.cell).is_output);
            if self.is_followed(record.cell) && (is_callers || record.origin == Origin::Merge) {
                self.late.push(record);
            } else {
                self.apply_unexplained(record, journal);
            }
        }
    }

    /// Whether the source tells where a cell is assigned.
    fn is_followed(&self, cell: u32) -> bool {
        let variable = self.program.variable_of(cell);
        variable.scope.is_some() || variable.frame.is_none() && self.program.has_source()
    }

    fn apply_unexplained(&self, Record { cell, content, origin }: Record, journal: &mut Journal<'_>) {
        let (program, before, is_followed) = (self.program, journal.get(cell), self.is_followed(cell));
        // A parameter that shares its argument's records gets those from before and after the call too.
        let variable = program.variable_of(cell);
        let is_constant = variable.is_constant && variable.scope.as_ref().is_some_and(|scope| scope.start != 0);
        let is_defined = content != Content::Lost;
        let is_sound = is_constant && before.number().is_none() || content == before;
        let content = if !program.is_optimized || is_followed && is_sound { content } else { Content::Lost };
        // An undefined value may be one that was never assigned. It ends no value that the source leaves alone.
        if is_defined || !is_followed && (before != Content::Unset || program.is_optimized) {
            journal.set(cell, content, program.is_by_instruction);
        }
        if is_defined && origin != Origin::Merge {
            journal.mark_assigned(cell);
        }
    }

    /// Adds the cells that a site changes to `changes`.
    pub fn changes(
        &self,
        index: usize,
        journal: &Journal<'_>,
        rivalries: &mut Rivalries,
        changes: &mut Vec<(u32, Content)>,
    ) {
        let (site, types) = (&self.sites[index], &self.program.types);
        let Target { variable, parts, is_exact, kind } = site.target;
        for &part in parts {
            let cells = types.cells(part);
            if *kind == WriteKind::Declaration {
                changes.extend(cells.filter(|_| !site.is_unfinished).map(|cell| (cell, Content::Unset)));
                continue;
            }
            let records = self.records_of(part.first, part.first + (types.scalars(part.ty) - 1) * part.stride);
            // The store says which element an index picks.
            let is_own =
                |it: &Record| !self.program.is_optimized || site.since.is_some() && it.origin == Origin::Statement;
            // Records of several rows restate a matrix, and DXC's stop after four elements.
            let row = |record: &Record| types.child_with(part, record.cell).map(|(_, row)| row.first);
            let is_matrix = matches!(types[part.ty].shape, Shape::Matrix { .. });
            let is_restated = || is_matrix && records.iter().any(|record| row(record) != row(&records[0]));
            let is_picked = !is_exact && records.iter().any(is_own) && !is_restated();
            let is_settled = journal.is_lost(*variable) && *kind != WriteKind::Initialization;
            let change = |cell| {
                let rivalry = rivalries.entry(cell).or_insert_with(|| Rivalry::new(self, cell));
                Some((cell, rivalry.content(self, index, journal)?))
            };
            if site.is_unfinished || is_picked || is_settled {
                let recorded = records.chunk_by(|a, b| a.cell == b.cell).map(|records| records[0].cell);
                changes.extend(recorded.filter(|&cell| types.has(part, cell)).filter_map(change));
            } else if *is_exact
                || !cells.clone().any(|it| site.since.is_some_and(|tick| journal.is_assigned_since(it, tick)))
            {
                changes.extend(cells.filter_map(change));
            }
        }
    }

    /// Applies the values that are merged from all the sites, and empties the window.
    pub fn close(&mut self, journal: &mut Journal<'_>) {
        for records in self.records.chunk_by(|a, b| a.cell == b.cell) {
            let Record { cell, content, origin } = records[records.len() - 1];

            let is_after = |site: &Site<'_>| site.passed.is_merged || journal.get(cell) != Content::Lost;
            let is_declared = |site: &Site<'_>| site.target.kind == WriteKind::Declaration && !site.passed.is_merged;
            if origin == Origin::Merge
                && content != Content::Lost
                && self.last_site(cell).is_some_and(|it| is_after(it) && !is_declared(it))
            {
                journal.set(cell, content, false);
            }
        }
        self.late.iter().for_each(|&record| self.apply_unexplained(record, journal));
        self.late.clear();
        self.records.clear();
        self.sites.clear();
        self.by_variable.clear();
    }
}
