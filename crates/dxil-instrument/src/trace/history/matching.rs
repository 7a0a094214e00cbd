//! Matching the records between two stops with the assignments that the source makes between them.

use dxil_source::{Passed, WriteKind};
use smallvec::SmallVec;

use super::journal::Journal;
use super::program::Target;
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
    program: &'a Program,
    pub records: Vec<Record>,
    pub sites: Vec<Site<'a>>,
    /// The records that no site explains, and that wait for the next stop.
    late: Vec<Record>,
}

impl<'a> Window<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, records: Vec::new(), sites: Vec::new(), late: Vec::new() }
    }

    fn covers(&self, site: &Site<'_>, cell: u32) -> bool {
        site.target.parts.iter().any(|&part| self.program.types.has(part, cell))
    }

    /// The records of the cells from `first` to `last`, once they are sorted.
    fn records_of(&self, first: u32, last: u32) -> &[Record] {
        let rest = &self.records[self.records.partition_point(|record| record.cell < first)..];
        &rest[..rest.partition_point(|record| record.cell <= last)]
    }

    pub fn has_record(&self, cell: u32) -> bool {
        !self.records_of(cell, cell).is_empty()
    }

    /// What the last record of a cell says, unless a site may have made it.
    pub fn unexplained(&self, cell: u32) -> Option<Content> {
        let last = self.records_of(cell, cell).last()?;
        (!self.sites.iter().any(|site| self.covers(site, cell))).then_some(last.content)
    }

    /// Sorts the records, and applies those that no site explains and that belong to the running statement.
    ///
    /// Where a function returns, they may be of the caller's code, and reach a parameter only through its argument.
    pub fn open(&mut self, journal: &mut Journal<'_>, is_returning: bool) {
        self.records.sort_by_key(|record| record.cell);
        for records in self.records.chunk_by(|a, b| a.cell == b.cell) {
            let record = records[records.len() - 1];
            if self.sites.iter().any(|site| self.covers(site, record.cell)) {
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
    pub fn changes(&self, index: usize, journal: &Journal<'_>, changes: &mut Vec<(u32, Content)>) {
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
            let change = |cell| Some((cell, self.content(index, cell, journal)?));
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

    /// What a cell holds after a site; `None` if it stays as it is.
    fn content(&self, index: usize, cell: u32, journal: &Journal<'_>) -> Option<Content> {
        let (site, is_optimized) = (&self.sites[index], self.program.is_optimized);
        let mut records = self.records_of(cell, cell);
        let assigns = |&other: &usize| {
            self.sites[other].target.kind != WriteKind::Declaration && self.covers(&self.sites[other], cell)
        };
        let mut rivals: SmallVec<[usize; 4]> = (0..self.sites.len()).filter(assigns).collect();

        // What the running statement is known to have stored is out of the question.
        let running = rivals.iter().rposition(|&rival| self.sites[rival].since.is_some());
        let own = running.and_then(|running| Some((running, self.own_record(&rivals[running..], records)?)));
        if let Some((running, own)) = own {
            if index <= rivals[running] {
                return Some(records[own].content);
            }
            rivals.drain(..=running);
            records = &records[own + 1..];
        } else if rivals.len() > 1 && site.since.is_some_and(|tick| journal.is_assigned_since(cell, tick)) {
            return None;
        }

        let values = records.iter().filter(|record| record.origin != Origin::Merge).map(|record| record.content);
        let mut values: SmallVec<[Content; 4]> = values.collect();
        // An assignment to another part of a vector, matrix or word of bit-fields restates this one.
        let is_neighbour = |it: &Site<'_>| it.target.variable == site.target.variable && !self.covers(it, cell);
        let is_bare = site.since.is_none() && site.target.kind != WriteKind::Initialization;
        if is_bare && self.sites.iter().any(is_neighbour) || is_optimized && rivals.len() > 1 {
            values.dedup();
            let before = journal.get(cell);
            values.drain(..usize::from(rivals.len() == 1 && values.first() == Some(&before)));
        }
        // There is a record for each function that names a static, and an undefined one where a scope ends.
        if values.len() > rivals.len() {
            values.retain(|value| is_optimized || *value != Content::Lost);
            values.dedup();
        }
        let (position, is_constant) = (
            rivals.iter().position(|&it| it == index)?,
            self.program.variable_of(cell).is_constant && (rivals.len() == 1 || !is_optimized),
        );
        let whole = self.program.variable_of(cell).part.ty;
        let is_last = position + 1 == rivals.len();
        let certain = rivals.iter().filter(|&&rival| self.sites[rival].passed.is_certain).count();
        let is_believed = certain == rivals.len() && site.target.is_exact || !is_optimized;
        // DXC may have deleted the branch of a `?`, `&&` or `||`, and no stop would be missing.
        let would_stop = !is_optimized && (site.target.kind != WriteKind::Conditional || site.since.is_none());
        Some(match values.last() {
            _ if site.is_unrecorded => Content::Lost,
            _ if values.len() == rivals.len() && is_believed => values[position],
            Some(&last) if is_last && (is_constant || !is_optimized && values.len() >= certain) => last,
            Some(_) => Content::Lost,
            None if site.since.is_some_and(|tick| journal.is_assigned_since(cell, tick)) => return None,
            // Unoptimized code has a stop for every assignment that runs, but DXC's none for that of a matrix.
            None if would_stop && !site.passed.is_certain && !self.program.types.has_matrix(whole) => return None,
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

    /// Which of a cell's records is that of the running statement. That is the first of the `rivals`.
    ///
    /// In optimized code a later copy may take a value from it, as in `a = f(), b = g(); a = b;`, and its record looks
    /// the same. So each later statement has to have a record of its own.
    fn own_record(&self, rivals: &[usize], records: &[Record]) -> Option<usize> {
        let own = records.iter().rposition(|record| record.origin == Origin::Statement)?;
        let running = self.sites[rivals[0]].target;
        let later = rivals.iter().map(|&it| self.sites[it].target).filter(|&it| !std::ptr::eq(it, running));
        let later = later.count();
        let changes = records[own..].windows(2).filter(|pair| pair[0].content != pair[1].content).count();
        let is_alone =
            || records[..own].iter().all(|it| it.origin != Origin::Statement || it.content == records[own].content);
        (!self.program.is_optimized || later == 0 || changes >= later && is_alone()).then_some(own)
    }

    /// Applies the values that are merged from all the sites, and empties the window.
    pub fn close(&mut self, journal: &mut Journal<'_>) {
        for records in self.records.chunk_by(|a, b| a.cell == b.cell) {
            let Record { cell, content, origin } = records[records.len() - 1];
            let last = || self.sites.iter().rfind(|site| self.covers(site, cell));
            let is_after = |site: &Site<'_>| site.passed.is_merged || journal.get(cell) != Content::Lost;
            let is_declared = |site: &Site<'_>| site.target.kind == WriteKind::Declaration && !site.passed.is_merged;
            if origin == Origin::Merge
                && content != Content::Lost
                && last().is_some_and(|it| is_after(it) && !is_declared(it))
            {
                journal.set(cell, content, false);
            }
        }
        self.late.iter().for_each(|&record| self.apply_unexplained(record, journal));
        self.late.clear();
        self.records.clear();
        self.sites.clear();
    }
}
