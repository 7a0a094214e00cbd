//! Indented text, and the order in which it shows a tree.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

/// Indented text.
#[derive(Default)]
pub(crate) struct Lines(pub String);

impl Lines {
    /// A line that is too deep to indent states its depth.
    pub fn add(&mut self, depth: usize, text: impl fmt::Display) {
        const DEEPEST: usize = 24;

        self.0.extend(std::iter::repeat_n("  ", depth.min(DEEPEST)));
        if depth > DEEPEST {
            _ = write!(self.0, "[{depth}] ");
        }
        self.0 += &text.to_string().replace(char::is_control, "?");
        self.0.push('\n');
    }
}

/// The nodes of a forest in pre-order, each with its depth from one. Siblings keep their order.
pub(crate) fn outline<T: Copy + Ord>(
    nodes: impl Iterator<Item = T>,
    parent: impl Fn(T) -> Option<T>,
) -> Vec<(T, usize)> {
    let mut children = BTreeMap::<Option<T>, Vec<T>>::new();
    nodes.for_each(|node| children.entry(parent(node)).or_default().push(node));
    let mut below = |node, depth| children.remove(&node).into_iter().flatten().rev().map(move |child| (child, depth));
    let (mut pending, mut order): (Vec<_>, _) = (below(None, 1).collect(), Vec::new());
    while let Some((node, depth)) = pending.pop() {
        order.push((node, depth));
        pending.extend(below(Some(node), depth + 1));
    }
    order
}
