//! A function's body as a row of statements, and the regions in it that run under a condition.

use std::ops::Range;

use dxil_ir::limits;
use foldhash::HashMap;

use crate::declarations::{Declaration, Packing};
use crate::outline::{Region, RegionKind, Span};
use crate::row::Row;
use crate::{
    Access, Function, Local, Passing, Root, Statement, StatementKind, Token, Write, WriteKind, operands, writes,
};

struct Reader<'t, 'a> {
    tokens: &'t [Token<'a>],
    packing: &'t Packing,
    function: Function,
    /// The locals in scope, the innermost last.
    visible: Vec<usize>,
    /// The same for each name.
    by_name: HashMap<String, Vec<usize>>,
    region: Option<usize>,
    depth: usize,
    /// The jumps whose target has not been read yet.
    breaks: Vec<usize>,
    continues: Vec<usize>,
    returns: Vec<usize>,
}

/// `tokens` go from a function's name to its closing brace. Its parameters and body open at the given indices.
pub(crate) fn read(tokens: &[Token<'_>], parameters: usize, body: usize, packing: &Packing) -> Function {
    let function = Function { name: tokens[0].text.to_string(), position: tokens[0].position, ..Function::default() };
    let (visible, by_name, breaks, continues, returns) = Default::default();
    let mut reader =
        Reader { tokens, packing, function, visible, by_name, region: None, depth: 0, breaks, continues, returns };
    reader.add(StatementKind::Plain, 0..tokens.skip(parameters));
    for declaration in tokens.inside(parameters).list().into_iter().filter_map(Declaration::parse) {
        for declarator in &declaration.declarators {
            reader.declare(&declaration, declarator, Some(declaration.passing()));
        }
    }
    // The variables of the outermost block can still be seen at its closing brace.
    reader.sequence(body + 1, tokens.len() - 1);
    let end = reader.add(StatementKind::Plain, tokens.len() - 1..tokens.len());
    let returns = std::mem::take(&mut reader.returns);
    reader.link(returns, end);
    reader.close_scope(0);
    reader.function.index();
    reader.function
}

impl Reader<'_, '_> {
    fn next(&self) -> usize {
        self.function.statements.len()
    }

    /// Adds a statement that has these tokens, without looking at them.
    fn add(&mut self, kind: StatementKind, range: Range<usize>) -> usize {
        let position = |at: usize| self.tokens[at.min(self.tokens.len() - 1)].position;
        let (start, last, index) = (position(range.start), position(range.end.saturating_sub(1)), self.next());
        let span = Span { first: start, last, statement: index, reach: last };
        self.function.spans.extend((!range.is_empty()).then_some(span));
        let ((writes, calls, operands), last_line) = (Default::default(), last.line.max(start.line));
        self.function.statements.push(Statement {
            kind,
            start,
            last_line,
            writes,
            calls,
            region: self.region,
            operands,
        });
        index
    }

    /// Adds a statement that has the tokens `range`, of which those in `code` declare and compute.
    fn add_code(&mut self, kind: StatementKind, range: Range<usize>, code: Range<usize>) -> usize {
        let (index, code) = (self.add(kind, range), self.tokens.get(code).unwrap_or_default());
        let Some(declaration) = Declaration::parse(code) else {
            self.scan(code);
            return index;
        };
        for declarator in
            declaration.declarators.iter().filter(|_| !declaration.has("static") && !declaration.has("typedef"))
        {
            let value = declarator.get(declarator.find(1, &["="]) + 1..).unwrap_or_default();
            self.scan(value);
            let access = Access { root: Root::Local(self.declare(&declaration, declarator, None)), path: Vec::new() };
            let kind = if value.is_empty() { WriteKind::Declaration } else { WriteKind::Initialization };
            self.function.statements[index].writes.push(Write { access, kind });
        }
        index
    }

    fn scan(&mut self, code: &[Token<'_>]) {
        let local = |name: &str| self.by_name.get(name)?.last().copied();
        let statement = self.function.statements.last_mut().expect("the head is the first");
        writes::scan(code, &local, statement);
        operands::add(code, 0, &mut statement.operands);
    }

    fn declare(&mut self, of: &Declaration<'_, '_>, declarator: &[Token<'_>], passing: Option<Passing>) -> usize {
        let (name, line) = (declarator[0].text.to_string(), declarator[0].position.line);
        let (ty, orientation, scope) = (of.type_of(declarator), of.orientation(self.packing), self.next() - 1..0);
        self.visible.push(self.function.locals.len());
        self.by_name.entry(name.clone()).or_default().push(self.function.locals.len());
        self.function.locals.push(Local { name, line, ty, orientation, passing, scope });
        self.function.locals.len() - 1
    }

    fn close_scope(&mut self, outer: usize) {
        let end = self.next();
        for local in self.visible.drain(outer..) {
            let Local { name, scope, .. } = &mut self.function.locals[local];
            scope.end = end;
            self.by_name.get_mut(name).and_then(Vec::pop);
        }
    }

    fn open(&mut self, kind: RegionKind, condition: usize) -> usize {
        let region = Region { kind, statements: self.next()..usize::MAX, condition, parent: self.region };
        self.function.regions.push(region);
        *self.region.insert(self.function.regions.len() - 1)
    }

    fn close(&mut self, region: usize) {
        self.function.regions[region].statements.end = self.next();
        self.region = self.function.regions[region].parent;
    }

    fn link(&mut self, jumps: Vec<usize>, target: usize) {
        jumps.into_iter().for_each(|jump| self.function.statements[jump].kind = StatementKind::Jump(target));
    }

    fn sequence(&mut self, mut at: usize, end: usize) {
        while at < end {
            at = self.statement(at).max(at + 1);
        }
    }

    /// Reads the statement at `at`, and gives the index after it.
    fn statement(&mut self, mut at: usize) -> usize {
        let (tokens, outer) = (self.tokens, self.visible.len());
        while tokens.text(at) == "[" {
            at = tokens.skip(at);
        }
        self.depth += 1;
        let end = match tokens.text(at) {
            _ if self.depth > limits::HLSL_NESTING => tokens.skip(at),
            "{" => {
                let end = tokens.skip(at);
                self.sequence(at + 1, end - 1);
                end
            }
            "if" => self.choice(at),
            "switch" => self.switch(at),
            "for" | "while" | "do" => self.repetition(at),
            ";" | "" => at + 1,
            _ => {
                self.depth -= 1;
                return self.simple(at);
            }
        };
        self.depth -= 1;
        self.close_scope(outer);
        end
    }

    fn simple(&mut self, at: usize) -> usize {
        let (end, index) = (self.tokens.find(at, &[";", "}"]), self.next());
        let jumps = match self.tokens.text(at) {
            "break" => Some(&mut self.breaks),
            "continue" => Some(&mut self.continues),
            "return" => Some(&mut self.returns),
            _ => None,
        };
        let code = at + usize::from(jumps.is_some())..end;
        jumps.into_iter().for_each(|jumps| jumps.push(index));
        self.add_code(StatementKind::Plain, at..end + 1, code);
        end + 1
    }

    /// Adds `keyword (condition)`, and gives its index and that of the token after it.
    fn condition(&mut self, at: usize) -> (usize, usize) {
        let end = self.tokens.skip(at + 1);
        (self.add_code(StatementKind::Condition, at..end, at + 2..end - 1), end)
    }

    fn choice(&mut self, at: usize) -> usize {
        let (condition, at) = self.condition(at);
        let end = self.arm(condition, at);
        if self.tokens.text(end) == "else" { self.arm(condition, end + 1) } else { end }
    }

    fn arm(&mut self, condition: usize, at: usize) -> usize {
        let (region, outer) = (self.open(RegionKind::Arm, condition), self.visible.len());
        let end = self.statement(at);
        self.close_scope(outer);
        self.close(region);
        end
    }

    fn switch(&mut self, at: usize) -> usize {
        let ((condition, brace), outer) = (self.condition(at), std::mem::take(&mut self.breaks));
        let (end, mut at, mut case) = (self.tokens.skip(brace), brace + 1, self.open(RegionKind::Case, condition));
        while at + 1 < end {
            if matches!(self.tokens.text(at), "case" | "default") {
                self.close(case);
                (case, at) = (self.open(RegionKind::Case, condition), self.tokens.find(at, &[":"]) + 1);
            } else {
                at = self.statement(at).max(at + 1);
            }
        }
        self.close(case);
        let breaks = std::mem::replace(&mut self.breaks, outer);
        self.link(breaks, self.next());
        end
    }

    fn repetition(&mut self, at: usize) -> usize {
        let (tokens, keyword) = (self.tokens, self.tokens.text(at));
        let outer = (std::mem::take(&mut self.breaks), std::mem::take(&mut self.continues));
        let after_head = if keyword == "do" { at + 1 } else { tokens.skip(at + 1) };
        let first = tokens[..after_head].find(at + 2, &[";"]);
        let second = tokens[..after_head].find(first + 1, &[";"]);
        if keyword == "for" && first > at + 2 {
            self.add_code(StatementKind::Plain, at + 2..first, at + 2..first);
        }
        let region = self.open(RegionKind::Loop, self.next());
        if keyword == "for" {
            let condition = self.add_code(StatementKind::Condition, first + 1..second + 1, first + 1..second);
            self.alias(at, condition);
        } else if keyword == "while" {
            self.condition(at);
        }
        let scope = self.visible.len();
        let mut end = self.statement(after_head);
        self.close_scope(scope);
        let continues = std::mem::replace(&mut self.continues, outer.1);
        self.link(continues, self.next());
        if keyword == "do" {
            let (condition, after) = self.condition(end);
            self.alias(end - 1, condition);
            (self.function.regions[region].condition, end) = (condition, after + 1);
        } else {
            // Even an empty increment is a statement, so that no two loops end together.
            let increment = if keyword == "for" { second + 1..after_head - 1 } else { at..at };
            self.add_code(StatementKind::Plain, increment.clone(), increment);
        }
        self.close(region);
        let breaks = std::mem::replace(&mut self.breaks, outer.0);
        self.link(breaks, self.next());
        end
    }

    /// Clang puts a loop's branch at the `for`, or at the end of the body of a `do`.
    fn alias(&mut self, at: usize, condition: usize) {
        let span =
            |it: &Token<'_>| Span { first: it.position, last: it.position, statement: condition, reach: it.position };
        self.function.spans.extend(self.tokens.get(at).map(span));
    }
}
