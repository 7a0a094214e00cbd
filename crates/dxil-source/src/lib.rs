//! Reads as much of HLSL as a debugger needs.
//!
//! Debug information says what a variable holds, but not when that stops being true: a compiler drops the record of
//! an assignment whose value nothing uses. Nor does it say how a matrix is oriented. The source says both, and its
//! [`Outline`] gives them: each function's statements, what each [assigns](Write), and which of them
//! [may run between two others](Function::passage).
//!
//! ```
//! use dxil_source::{Outline, Source};
//!
//! let text = "void main() {\n  float x = 1;\n  x += 2;\n}";
//! let outline = Outline::new(&[Source { name: "a.hlsl", text }], &[]);
//! let assigning = outline.functions[0].statements.iter().filter(|statement| !statement.writes.is_empty());
//! assert_eq!(assigning.map(|statement| statement.start.line).collect::<Vec<_>>(), [2, 3]);
//! ```
//!
//! The text has been through a compiler already, so nothing is diagnosed: what cannot be read is left out.

mod declarations;
mod effects;
pub mod expression;
mod items;
mod lexer;
mod operands;
mod outline;
mod passage;
mod preprocessor;
mod row;
mod statements;
mod writes;

pub use declarations::is_numeric_type;
pub use lexer::{Position, Token, TokenKind, tokens};
pub use outline::{
    Access, Call, File, Function, Local, Orientation, Outline, Passing, Root, Selector, Source, Statement,
    StatementKind, Write, WriteKind,
};
pub use passage::{Departure, Passage, Passed};
