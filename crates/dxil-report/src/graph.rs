//! The one printer of Graphviz.

use std::fmt::Write;

const MARKED: &str = ", color=\"#c62828\", fontcolor=\"#c62828\", penwidth=2";

/// A directed graph of boxes, in the making.
pub(crate) struct Graph {
    nodes: String,
    /// They come last, since an edge inside a cluster would draw its ends into that.
    edges: String,
    clusters: usize,
    depth: usize,
}

/// A node is known by its function and its number there.
pub(crate) type Node = (usize, usize);

impl Graph {
    pub fn new(title: &str) -> Self {
        let title = quoted(title, "");
        let nodes = format!(
            "digraph {title} {{\n  graph [fontname=\"sans-serif\", labeljust=l];\n  \
            node [shape=box, fontname=\"monospace\", fontsize=10];\n  edge [fontname=\"monospace\", fontsize=10];\n"
        );
        Self { nodes, edges: String::new(), clusters: 0, depth: 0 }
    }

    /// Starts a frame at this depth, counted from one, after ending those that are as deep.
    pub fn cluster(&mut self, depth: usize, label: &str) {
        self.close_down_to(depth - 1);
        _ = writeln!(self.nodes, "  subgraph cluster{} {{ label={};", self.clusters, quoted(label, ""));
        (self.clusters, self.depth) = (self.clusters + 1, depth);
    }

    /// Adds a box to the innermost frame.
    pub fn node(&mut self, (function, number): Node, lines: &[String], is_marked: bool) {
        // Graphviz limits the length of one string.
        let label = lines.iter().map(|line| quoted(line, "\\l")).collect::<Vec<_>>().join("\n      + ");
        let style = if is_marked { ", color=\"#c62828\", penwidth=2" } else { "" };
        _ = writeln!(self.nodes, "    n{function}_{number} [label={label}{style}];");
    }

    pub fn edge(&mut self, from: Node, to: Node, label: &str, is_marked: bool) {
        let (label, style) = (quoted(label, ""), if is_marked { MARKED } else { "" });
        _ = writeln!(self.edges, "  n{}_{} -> n{}_{} [label={label}{style}];", from.0, from.1, to.0, to.1);
    }

    pub fn finish(mut self) -> String {
        self.close_down_to(0);
        self.nodes + &self.edges + "}\n"
    }

    fn close_down_to(&mut self, depth: usize) {
        self.nodes.extend((depth..self.depth).map(|_| "  }\n"));
    }
}

/// `text` as a string in which Graphviz finds no escape and no entity. One that is too long to draw is cut short.
fn quoted(text: &str, ending: &str) -> String {
    const LONGEST: usize = 400;

    let mut out = String::from('"');
    for character in text.chars().take(LONGEST) {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '&' => out.push_str("&amp;"),
            _ => out.push(if character.is_control() { '?' } else { character }),
        }
    }
    out + if text.chars().nth(LONGEST).is_some() { "..." } else { "" } + ending + "\""
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_stays_text() {
        assert_eq!(super::quoted("a\"];\n\\N&lt;\\", "\\l"), r#""a\"];?\\N&amp;lt;\\\l""#);
    }
}
