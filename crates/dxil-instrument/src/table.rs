//! The tables that findings display as.

use std::fmt;

/// Text in aligned columns, under headings.
#[derive(Clone, Debug)]
pub(crate) struct Table<const N: usize>(Vec<[String; N]>);

impl<const N: usize> Table<N> {
    /// A table without rows.
    pub fn new(headings: [&str; N]) -> Self {
        Self(vec![headings.map(str::to_owned)])
    }

    /// Adds a row.
    pub fn row(&mut self, cells: [&dyn fmt::Display; N]) {
        self.0.push(cells.map(|cell| cell.to_string().replace(char::is_control, " ")));
    }
}

impl<const N: usize> fmt::Display for Table<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A longer cell pushes the rest of its own row aside, and not every row's.
        const WIDEST: usize = 100;

        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count().min(WIDEST)).max();
        let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
        self.0.iter().try_for_each(|row| {
            let line: String = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
            writeln!(f, "{}", line.trim_end())
        })
    }
}
