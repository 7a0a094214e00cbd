//! Which tokens of a statement only contribute to a result: in `u = b[0] + 256` all of the right side but the `+`.

use dxil_ir::limits;

use crate::expression::BINARY;
use crate::row::Row;
use crate::writes::ASSIGNMENTS;
use crate::{Position, Token, TokenKind};

/// Adds the places of the tokens in `code` that are within an operand of a binary operator.
pub(crate) fn add(code: &[Token<'_>], depth: usize, operands: &mut Vec<Position>) {
    let mut start = 0;
    while start < code.len() {
        let end = code.find(start, &[",", "=", "?", ":"]);
        let part = &code[start..end];
        let outside = || std::iter::successors(Some(0), |&at| Some(part.skip(at))).take_while(|&at| at < part.len());
        // Of the operators that bind least, the last gives the result.
        let root = outside().filter_map(|at| Some((looseness(part, at)?, at))).max().map(|(_, at)| at);
        if root.is_some() || depth > limits::HLSL_NESTING {
            operands.extend((0..part.len()).filter(|&at| Some(at) != root).map(|at| part[at].position));
        } else {
            outside().for_each(|at| add(part.inside(at), depth + 1, operands));
        }
        start = end + 1;
    }
}

/// How loosely the token at `at` binds, if it is an operator that follows an operand.
fn looseness(code: &[Token<'_>], at: usize) -> Option<usize> {
    let before = &code[at.checked_sub(1)?];
    let follows_operand = before.kind != TokenKind::Symbol || matches!(&*before.text, ")" | "]" | "++" | "--");
    let level = BINARY.iter().rev().chain([&&ASSIGNMENTS[..]]).position(|level| level.contains(&code.text(at)));
    level.filter(|_| follows_operand)
}
