//! What is known of a shader's source.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::{Position, items, preprocessor};

/// A file that went into a shader.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// Its path, as the compiler found it.
    pub name: &'a str,
    /// Its text.
    pub text: &'a str,
}

/// A file, in lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct File {
    /// Its path.
    pub name: String,
    /// Its lines, without their endings.
    pub lines: Vec<String>,
}

/// The functions and declarations of a shader.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The sources, in their order.
    pub files: Vec<File>,
    /// The functions and methods that have a body, but for those of which the compiler may have read another text.
    pub functions: Vec<Function>,
    /// Whether it may have anywhere, as after `#if __has_include("a.h")`.
    pub is_doubtful: bool,
    /// The orientation that the declaration of a global variable gives its matrices, if any. A name includes its
    /// namespaces.
    pub globals: HashMap<String, Option<Orientation>>,
    /// The same for fields, by the names of the struct and the field.
    pub fields: HashMap<(String, String), Option<Orientation>>,
    /// The names of structs and aliases.
    pub types: HashSet<String>,
}

/// How a matrix is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// Row by row.
    RowMajor,
    /// Column by column.
    ColumnMajor,
}

/// A function with a body.
#[derive(Clone, Debug, Default)]
pub struct Function {
    /// Its name, unqualified; `operator` for any operator.
    pub name: String,
    /// Where that stands.
    pub position: Position,
    /// Whether it belongs to a struct.
    pub is_method: bool,
    /// Its parameters, then its variables.
    pub locals: Vec<Local>,
    /// In the order in which they first run, so a loop's increment follows its body. The head is the first, and the
    /// closing brace the last.
    pub statements: Vec<Statement>,
    /// The namespaces around it, as in `A::B::`.
    pub(crate) namespace: String,
    pub(crate) regions: Vec<Region>,
    /// In the order of their first tokens.
    pub(crate) spans: Vec<Span>,
    /// The positions of the locals, in the order of their lines.
    pub(crate) locals_by_line: Vec<usize>,
}

/// A stretch of text that belongs to a statement.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub first: Position,
    pub last: Position,
    pub statement: usize,
    /// The latest `last` of this span and those before it.
    pub reach: Position,
}

/// A parameter or variable.
#[derive(Clone, Debug)]
pub struct Local {
    /// Its name.
    pub name: String,
    /// The line of its name.
    pub line: u32,
    /// Its type as written, without modifiers.
    pub ty: String,
    /// What its declaration says of its matrices.
    pub orientation: Option<Orientation>,
    /// How it is passed, if it is a parameter.
    pub passing: Option<Passing>,
    /// The statement that declares it, and those that can see it.
    pub scope: Range<usize>,
}

/// How a parameter is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "HLSL's keywords")]
pub enum Passing {
    In,
    Out,
    InOut,
}

/// What runs as one step: a simple statement, a condition, or a clause of a `for`.
#[derive(Clone, Debug)]
pub struct Statement {
    /// Its kind.
    pub kind: StatementKind,
    /// Its first token.
    pub start: Position,
    /// The line of its last token.
    pub last_line: u32,
    /// What it may assign.
    pub writes: Vec<Write>,
    /// The functions that it calls.
    pub calls: Vec<Call>,
    pub(crate) region: Option<usize>,
    pub(crate) operands: Vec<Position>,
}

/// What a statement does to the flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatementKind {
    /// Nothing.
    Plain,
    /// It is the condition of an `if`, `switch` or loop.
    Condition,
    /// It goes on at this statement: `break`, `continue` or `return`.
    Jump(usize),
}

/// Statements that run under a condition.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub kind: RegionKind,
    pub statements: Range<usize>,
    pub condition: usize,
    pub parent: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RegionKind {
    /// One side of an `if`.
    Arm,
    /// What follows a label of a `switch`.
    Case,
    /// A loop, with its condition.
    Loop,
}

/// An assignment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Write {
    /// What is assigned.
    pub access: Access,
    /// How.
    pub kind: WriteKind,
}

/// How something is assigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteKind {
    /// It is declared without a value.
    Declaration,
    /// It is declared with one.
    Initialization,
    /// By an operator, or by an intrinsic's `out` parameter.
    Assignment,
    /// The same, but perhaps not at all, as after a `?`, `&&` or `||`.
    Conditional,
    /// It is passed to this one of the statement's [`calls`](Statement::calls), which may change it.
    Argument(usize),
    /// It is a global that this call may change.
    SideEffect(usize),
}

/// A part of a variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Access {
    /// The variable.
    pub root: Root,
    /// The way from there.
    pub path: Vec<Selector>,
}

/// A variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Root {
    /// One of [`Function::locals`].
    Local(usize),
    /// The object of a method.
    This,
    /// A global variable, with its namespaces if they are known, or a static one of a function.
    Global(String),
}

/// A step from a value to a part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selector {
    /// A field or swizzle.
    Member(String),
    /// A constant index.
    Index(u32),
    /// Any other index.
    Computed,
}

/// A call of a function or method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The callee, unqualified.
    pub name: String,
    /// Its first token, and that of the name.
    pub head: [Position; 2],
    /// The object of a method, if it is part of a variable.
    pub object: Option<Access>,
    /// Each argument, if it is part of a variable.
    pub arguments: Vec<Option<Access>>,
}

/// The steps of a path. Line tables, includes and the list of sources differ in their separators and in `./`.
pub(crate) fn path_steps(path: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    path.split(['/', '\\']).filter(|step| !matches!(*step, "" | "."))
}

impl File {
    /// The position of the file with this path.
    pub fn find(files: &[Self], name: &str) -> Option<usize> {
        files.iter().position(|file| path_steps(&file.name).eq(path_steps(name)))
    }

    /// How many steps its path and `other` have in common at their ends.
    pub fn likeness(&self, other: &str) -> usize {
        let steps = path_steps(&self.name).rev().zip(path_steps(other).rev());
        steps.take_while(|(own, other)| own.eq_ignore_ascii_case(other)).count()
    }

    /// Its name without the folders.
    pub fn short_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// A line, counted from one; empty if there is none.
    pub fn line(&self, number: u32) -> &str {
        self.lines.get((number as usize).wrapping_sub(1)).map_or("", String::as_str)
    }
}

impl Outline {
    /// Reads the first source, with what it includes. `defines` are as on the command line: `NAME` or `NAME=VALUE`.
    pub fn new(sources: &[Source<'_>], defines: &[String]) -> Self {
        items::outline(preprocessor::preprocess(sources, defines))
    }

    /// The position of the function that debug information puts on this line. Its name may have template arguments.
    pub fn function_at(&self, name: &str, file: usize, line: u32) -> Option<usize> {
        let is_here = |it: &Function| it.position.file == file && it.position.line == line;
        let named = |it: &Function| name.strip_prefix(&it.name).map(|rest| rest.starts_with(char::is_alphanumeric));
        self.functions.iter().position(|function| is_here(function) && named(function) == Some(false))
    }
}

impl Function {
    /// The statement at a position. Of those that one macro expands to, it is the first.
    pub fn statement_at(&self, position: Position) -> Option<usize> {
        let started = &self.spans[..self.spans.partition_point(|span| span.first <= position)];
        let spans = started.iter().rev().take_while(|span| span.reach >= position);
        spans.filter(|span| span.last >= position).map(|span| span.statement).min()
    }

    /// The positions of the locals that a line declares under this name, in order.
    pub fn locals_at(&self, name: &str, line: u32) -> impl Iterator<Item = usize> {
        let first = self.locals_by_line.partition_point(|&local| self.locals[local].line < line);
        let declared = self.locals_by_line[first..].iter().take_while(move |&&local| self.locals[local].line == line);
        declared.copied().filter(move |&local| self.locals[local].name == name)
    }

    /// Sorts what is looked up by place, once the function has been read.
    pub(crate) fn index(&mut self) {
        self.spans.retain(|span| span.first.file == span.last.file);
        self.spans.sort_by_key(|span| span.first);
        self.spans.dedup_by_key(|span| (span.first, span.last));
        for at in 1..self.spans.len() {
            self.spans[at].reach = self.spans[at].last.max(self.spans[at - 1].reach);
        }
        self.locals_by_line = (0..self.locals.len()).collect();
        self.locals_by_line.sort_by_key(|&local| self.locals[local].line);
    }
}

impl Statement {
    /// Whether the statement computes on with what is at this position, by a binary operator.
    pub fn is_operand(&self, position: Position) -> bool {
        self.operands.contains(&position)
    }
}

impl Orientation {
    pub(crate) fn named(keyword: &str) -> Option<Self> {
        match keyword {
            "row_major" => Some(Self::RowMajor),
            "column_major" => Some(Self::ColumnMajor),
            _ => None,
        }
    }
}
