//! The counts of a coverage run, as a listing and as LCOV.

use std::fmt::{self, Write};

use serde::Serialize;

use super::{COUNTER_BYTES, Coverage, File, Function, Line};
use crate::{Export, Present, Site, Table, Words};

/// How often a shader's code ran, counted in threads. What a truncated buffer does not tell is left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// By source file; empty without line information.
    pub files: Vec<FileCounts>,
    /// By block.
    pub blocks: Vec<BlockCount>,
}

/// How often a source file's code ran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FileCounts {
    /// The file's name, as the compiler had it.
    pub name: String,
    /// Its functions that have code.
    pub functions: Vec<FunctionCount>,
    /// Its lines that have code.
    pub lines: Vec<LineCount>,
}

/// How often a source function was called.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FunctionCount {
    /// Its name.
    pub name: String,
    /// The line of its head.
    pub line: u32,
    /// How often.
    pub count: u64,
}

/// How often a source line ran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LineCount {
    /// Counted from one.
    pub line: u32,
    /// Trimmed; empty if the source is not embedded.
    pub text: String,
    /// How often.
    pub count: u64,
}

/// How often a block ran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BlockCount {
    /// Where it starts.
    pub site: Site,
    /// How often.
    pub count: u64,
}

impl Counts {
    pub(super) fn read(layout: &Coverage, words: Words<'_>) -> Self {
        let count = |block: u32| {
            let [low, high] = words.array(block.checked_mul(COUNTER_BYTES)?)?;
            Some(u64::from(high) << 32 | u64::from(low))
        };
        let function = |Function { name, line, entries }: &Function| {
            let count = entries.iter().try_fold(0, |sum: u64, &block| Some(sum.saturating_add(count(block)?)))?;
            Some(FunctionCount { name: name.clone(), line: *line, count })
        };
        let busiest = |blocks: &[u32]| blocks.iter().try_fold(0, |most, &block| Some(count(block)?.max(most)));
        let line = |Line { line, text, copies }: &Line| {
            let count = copies.iter().try_fold(0, |sum: u64, blocks| Some(sum.saturating_add(busiest(blocks)?)))?;
            Some(LineCount { line: *line, text: text.clone(), count })
        };
        let file = |File { name, functions, lines }: &File| FileCounts {
            name: name.clone(),
            functions: functions.iter().filter_map(function).collect(),
            lines: lines.iter().filter_map(line).collect(),
        };
        let block = |(site, block): (&Site, u32)| Some(BlockCount { site: site.clone(), count: count(block)? });
        Self {
            files: layout.files.iter().map(file).collect(),
            blocks: layout.blocks.iter().zip(0..).map_while(block).collect(),
        }
    }

    /// The counts as an LCOV trace file.
    pub fn lcov(&self) -> String {
        let (mut text, one_line) = (String::new(), |name: &str| name.replace(char::is_control, " "));
        for file @ FileCounts { name, functions, lines } in &self.files {
            _ = writeln!(text, "TN:\nSF:{}", one_line(name));
            for FunctionCount { name, line, count } in functions {
                // LCOV knows a function by its name alone.
                let is_overloaded = functions.iter().filter(|other| other.name == *name).count() > 1;
                let name = one_line(name) + &if is_overloaded { format!("@{line}") } else { String::new() };
                _ = writeln!(text, "FN:{line},{name}\nFNDA:{count},{name}");
            }
            let called = functions.iter().filter(|function| function.count != 0).count();
            _ = writeln!(text, "FNF:{}\nFNH:{called}", functions.len());
            text.extend(lines.iter().map(|LineCount { line, count, .. }| format!("DA:{line},{count}\n")));
            _ = writeln!(text, "LF:{}\nLH:{}\nend_of_record", lines.len(), file.lines_hit());
        }
        text
    }
}

impl FileCounts {
    /// How many of the lines ran.
    pub fn lines_hit(&self) -> usize {
        self.lines.iter().filter(|line| line.count != 0).count()
    }
}

impl Present for Counts {
    fn export(&self, format: Export) -> Option<Vec<u8>> {
        (format == Export::Lcov && !self.files.is_empty()).then(|| self.lcov().into_bytes())
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for file in &self.files {
            writeln!(f, "{}: {} of {} lines ran.", file.name, file.lines_hit(), file.lines.len())?;
            let mut table = Table::new(["line", "times", "source"]);
            file.lines.iter().for_each(|LineCount { line, text, count }| table.row([line, count, text]));
            table.fmt(f)?;
        }
        if self.files.is_empty() {
            let hit = self.blocks.iter().filter(|block| block.count != 0).count();
            writeln!(f, "{hit} of {} blocks ran.", self.blocks.len())?;
            let mut table = Table::new(["block at", "times"]);
            self.blocks.iter().for_each(|BlockCount { site, count }| table.row([site, count]));
            table.fmt(f)?;
        }
        Ok(())
    }
}
