//! How values, branches and memory pass dependences on to the outputs.
//!
//! Every instruction depends on its operands and on its block. Only the other links are stored: from a branch to the
//! blocks that it decides on, through memory, through calls, and to the outputs. One sweep in dominator order settles
//! all but what flows backwards, and a worklist does the rest. A set can only grow 128 times, which bounds that.

use std::collections::VecDeque;
use std::ops::Range;

use dxil_analysis::{ControlDependence, pointer_roots};
use dxil_ir::graph::Dominators;
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body, Context, Func, Inst, Op, Value};
use dxil_shader::{DxOp, Shader, Side, Signatures, Stage};

use super::phis::Claims;
use super::{Reach, SCALARS, STREAMS, first_output, scalars};
use crate::derive::Needs;
use crate::derive::signatures::Access;

/// The nodes of the outputs come first, then those of the variables, then those of each function.
const OUTPUTS: Range<usize> = 0..(STREAMS + 1) * SCALARS;

/// What outputs can depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Inputs,
    PatchConstants,
    View,
}

/// The nodes of one function: its instructions, its blocks, and what a caller learns from it.
struct Nodes<'a> {
    body: &'a Body,
    first: usize,
    order: Vec<Block>,
    phis: Vec<Inst>,
}

impl Nodes<'_> {
    fn inst(&self, inst: Inst) -> usize {
        self.first + inst.index()
    }

    fn block(&self, block: Block) -> usize {
        self.first + self.body.inst_bound() + block.index()
    }

    fn result(&self) -> usize {
        self.first + self.body.inst_bound() + self.body.block_bound()
    }

    fn of_operands(&self, sets: &[u128], inst: Inst) -> u128 {
        let operands = self.body.operands(inst).iter().filter_map(|operand| operand.as_inst());
        operands.fold(0, |set, operand| set | sets[self.inst(operand)])
    }
}

/// Lists of stored links, by the node that they start from.
#[derive(Default)]
struct Links {
    /// One more than the position of a node's last link; zero if it has none.
    last: Vec<u32>,
    /// Each link's target, and the link before it in the same form.
    links: Vec<(u32, u32)>,
}

impl Links {
    fn add(&mut self, from: usize, to: usize) {
        self.links.push((to as u32, self.last[from]));
        self.last[from] = self.links.len() as u32;
    }

    #[inline]
    fn targets(&self, from: usize) -> impl Iterator<Item = usize> + '_ {
        let link = |number: u32| number.checked_sub(1).map(|position| self.links[position as usize]);
        std::iter::successors(link(self.last[from]), move |&(_, before)| link(before)).map(|(to, _)| to as usize)
    }
}

pub(super) struct Graph<'a> {
    functions: Vec<Nodes<'a>>,
    links: Links,
    /// The nodes that read a source, and which of its scalars.
    reads: Vec<(Source, usize, u128)>,
}

impl<'a> Graph<'a> {
    pub fn new(Shader { module, facts }: &'a Shader, needs: &Needs, signatures: &Signatures, reach: Reach) -> Self {
        let cx = &module.cx;
        let mut count = OUTPUTS.end + cx.globals.variables().last().map_or(0, |last| last.index() + 1);
        let mut blocks = SecondaryMap::new();
        let mut functions = Vec::new();
        for (function, body) in module.bodies.iter() {
            let nodes = Nodes { body, first: count, order: vec![body.entry()], phis: Vec::new() };
            blocks[function] = Some(nodes.block(Block::from_index(0))..nodes.result());
            count = nodes.result() + 1;
            functions.push(nodes);
        }
        let (mut links, mut reads) = (Links { last: vec![0; count], links: Vec::new() }, Vec::new());
        for ((function, _), nodes) in module.bodies.iter().zip(&mut functions) {
            link_control(nodes, &mut links, reach);
            let mut linker = Linker { cx, nodes, links: &mut links, reach };
            linker.link_memory_and_calls(&blocks);
            for &(op, inst) in &needs[function].operations {
                if op == DxOp::ViewID {
                    reads.push((Source::View, linker.nodes.inst(inst), 1));
                } else if let Some(access) = Access::of(cx, linker.nodes.body, facts.stage, (op, inst)) {
                    reads.extend(linker.link_access(facts.stage, signatures, inst, &access));
                }
            }
        }
        Self { functions, links, reads }
    }

    /// For each output, the scalars of `source` that it depends on.
    pub fn dependences(&self, source: Source) -> Vec<u128> {
        let reads = self.reads.iter().filter(|&&(read, ..)| read == source);
        if reads.clone().next().is_none() {
            return vec![0; OUTPUTS.end];
        }
        let count = self.links.last.len();
        let mut flow = Flow { sets: vec![0; count], grown: VecDeque::new(), is_settled: vec![false; count] };
        reads.for_each(|&(_, node, set)| flow.sets[node] = set);
        flow.is_settled[..self.functions[0].first].fill(true);
        self.functions.iter().for_each(|nodes| self.sweep(nodes, &mut flow));

        while let Some(node) = flow.grown.pop_front() {
            flow.is_settled[node] = true;
            let set = flow.sets[node];
            self.links.targets(node).for_each(|target| flow.add(target, set));
            let Some(nodes) = self.functions[..self.functions.partition_point(|it| it.first <= node)].last() else {
                continue;
            };
            let (body, position) = (nodes.body, node - nodes.first);
            if position < body.inst_bound() {
                body.users(Inst::from_index(position)).for_each(|user| flow.add(nodes.inst(user), set));
            } else if node < nodes.result() {
                let block = Block::from_index(position - body.inst_bound());
                body.insts(block).for_each(|inst| flow.add(nodes.inst(inst), set));
            }
        }
        flow.sets.truncate(OUTPUTS.end);
        flow.sets
    }

    fn sweep(&self, nodes: &Nodes<'_>, flow: &mut Flow) {
        for &block in &nodes.order {
            let control = self.settle(flow, nodes.block(block), 0);
            for inst in nodes.body.insts(block) {
                self.settle(flow, nodes.inst(inst), control | nodes.of_operands(&flow.sets, inst));
            }
        }
        self.settle(flow, nodes.result(), 0);
        nodes.phis.iter().for_each(|&phi| flow.add(nodes.inst(phi), nodes.of_operands(&flow.sets, phi)));
    }

    #[inline]
    fn settle(&self, flow: &mut Flow, node: usize, more: u128) -> u128 {
        let set = flow.sets[node] | more;
        (flow.sets[node], flow.is_settled[node]) = (set, true);
        self.links.targets(node).for_each(|target| flow.add(target, set));
        set
    }
}

struct Flow {
    sets: Vec<u128>,
    /// The nodes that have grown since they passed their set on.
    grown: VecDeque<usize>,
    /// Whether a node is behind the sweep and not in the queue.
    is_settled: Vec<bool>,
}

impl Flow {
    #[inline]
    fn add(&mut self, node: usize, set: u128) {
        if set & !self.sets[node] != 0 {
            self.sets[node] |= set;
            if std::mem::take(&mut self.is_settled[node]) {
                self.grown.push_back(node);
            }
        }
    }
}

/// Orders the blocks, and links each branch to the blocks and phis that it decides on.
fn link_control(nodes: &mut Nodes<'_>, links: &mut Links, reach: Reach) {
    let body = nodes.body;
    if body.next_block(body.entry()).is_none() {
        return;
    }
    let (dominators, mut claims) = (Dominators::new(body), Claims::default());
    nodes.order = dominators.pre_order().to_vec();
    nodes.phis = nodes.order.iter().flat_map(|&block| body.phis(block)).collect();
    let control = ControlDependence::new(body, &Dominators::post(body));
    for &fork in &nodes.order {
        let branch = nodes.inst(body.terminator(fork));
        control.decided_by(fork).iter().for_each(|&block| links.add(branch, nodes.block(block)));
    }
    for &phi in &nodes.phis {
        let node = nodes.inst(phi);
        match reach {
            Reach::Usual => claims.place_constants(body, &dominators, phi, |block| links.add(nodes.block(block), node)),
            Reach::Full => {
                body.incoming(phi).for_each(|(_, source)| links.add(nodes.inst(body.terminator(source)), node))
            }
        }
    }
}

struct Linker<'a, 'b> {
    cx: &'a Context,
    nodes: &'a Nodes<'b>,
    links: &'a mut Links,
    reach: Reach,
}

impl Linker<'_, '_> {
    /// `callees` has the nodes of each function's blocks, which its result follows.
    fn link_memory_and_calls(&mut self, callees: &SecondaryMap<Func, Option<Range<usize>>>) {
        let (cx, body) = (self.cx, self.nodes.body);
        for inst in body.all_insts() {
            let node = self.nodes.inst(inst);
            match body[inst].op {
                Op::Load(_) => self.link_memory(body.operands(inst)[0], node, false),
                Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg { .. } => {
                    self.link_memory(body.operands(inst)[0], node, true);
                }
                Op::Ret => self.links.add(node, self.nodes.result()),
                Op::Call(callee) if let Some(blocks) = &callees[callee] => {
                    self.links.add(blocks.end, node);
                    if self.reach == Reach::Full {
                        blocks.clone().for_each(|block| self.links.add(node, block));
                        let pointers =
                            body.operands(inst).iter().filter(|&&it| cx.types.pointee(cx.type_of(body, it)).is_some());
                        pointers.for_each(|&pointer| self.link_memory(pointer, node, true));
                    }
                }
                _ => {}
            }
        }
    }

    /// A whole variable is one node, whatever the place and the time. A local's is its `alloca`, which reaches the
    /// accesses through their addresses. What is written through a parameter joins the function's result.
    fn link_memory(&mut self, pointer: Value, access: usize, writes: bool) {
        pointer_roots(self.cx, self.nodes.body, pointer, |root| {
            let memory = match (self.cx.as_global(root), root.as_inst()) {
                (Some(variable), _) => {
                    self.links.add(OUTPUTS.end + variable.index(), access);
                    OUTPUTS.end + variable.index()
                }
                (_, Some(local)) => self.nodes.inst(local),
                _ if self.reach == Reach::Full => self.nodes.result(),
                _ => return,
            };
            if writes {
                self.links.add(access, memory);
            }
        });
    }

    /// Links an access to an output, or says what an access to an input reads.
    fn link_access(
        &mut self,
        stage: Stage,
        signatures: &Signatures,
        inst: Inst,
        access: &Access,
    ) -> Option<(Source, usize, u128)> {
        let (nodes, is_full) = (self.nodes, self.reach == Reach::Full);
        let element = signatures[access.signature].get(access.element)?;
        let scalars = scalars(element, access.row, access.column);
        let source = match access.signature {
            Side::Input if access.interpolates() && !is_full => return None,
            Side::Input => Some(Source::Inputs),
            Side::Patch if stage == Stage::Domain => Some(Source::PatchConstants),
            _ => None,
        };
        if let Some(source) = source {
            return Some((source, nodes.inst(inst), scalars.fold(0, |set, scalar| set | 1 << scalar)));
        }
        for output in scalars.map(|scalar| first_output(access.signature, element.stream as usize) + scalar) {
            match access.stored {
                Some(_) if is_full => self.links.add(nodes.inst(inst), output),
                Some(value) => {
                    value.as_inst().inspect(|&value| self.links.add(nodes.inst(value), output));
                    self.links.add(nodes.block(nodes.body.block_of(inst)), output);
                }
                None => self.links.add(output, nodes.inst(inst)),
            }
        }
        None
    }
}
