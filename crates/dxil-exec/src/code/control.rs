//! Control flow: the order of blocks, phis and calls.
//!
//! The machine always runs the waiting lanes with the lowest position, so the order of the code decides where lanes
//! reconverge. Every block comes after all its predecessors, back edges aside. A loop is contiguous, and its back
//! edges meet at its end. So lanes run a block together exactly if they reach it in the same iteration of every loop
//! around it, however the blocks were listed. That is HLSL's maximal reconvergence; DXC keeps a wave operation before
//! a `break` inside its loop with a branch that is never taken.

use dxil_analysis::{Loop, Loops};
use dxil_ir::graph::Dominators;
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body, Func, Inst, Op, Type, limits};

use super::compiler::{Compiler, Frame, Parts};
use super::{Action, BlockInfo, I32, I64, Object, Region, Register};
use crate::{Callee, Error};

/// The first label, which ends the program. `unreachable` goes there, since it follows what ends a ray shader.
const END: u32 = 0;

#[derive(Clone, Copy)]
enum Item {
    Block(Block),
    /// The end of a loop.
    Repeat(Loop),
}

/// The reachable blocks of a function, in the order of its code.
struct Order {
    loops: Loops,
    items: Vec<Item>,
    positions: SecondaryMap<Block, u32>,
    ends: SecondaryMap<Loop, u32>,
}

impl Order {
    fn new(body: &Body) -> Result<Self, Error> {
        let dominators = Dominators::new(body);
        let loops = Loops::new(body, &dominators);
        if !loops.is_reducible() {
            return Err(Error::Unsupported("a loop with several entries".to_owned()));
        }
        // Within its parent, a loop stands where its header does in the reverse post-order.
        let (mut pending, mut inside) = (Vec::new(), SecondaryMap::<Loop, Vec<Item>>::new());
        for &block in dominators.reverse_post_order().iter().rev() {
            let around = loops.headed_by(block).map_or(loops.of(block), |own| loops.parent(own));
            around.map_or(&mut pending, |around| &mut inside[around]).push(Item::Block(block));
        }
        let mut order = Self { loops, items: Vec::new(), positions: SecondaryMap::new(), ends: SecondaryMap::new() };
        while let Some(item) = pending.pop() {
            match item {
                Item::Repeat(of) => order.ends[of] = order.items.len() as u32,
                Item::Block(block) => {
                    order.positions[block] = order.items.len() as u32;
                    if let Some(own) = order.loops.headed_by(block) {
                        pending.push(Item::Repeat(own));
                        pending.append(&mut inside[own]);
                    }
                }
            }
            order.items.push(item);
        }
        Ok(order)
    }

    /// Whether lanes read `inst` after leaving its loop, which other lanes may still be running.
    fn escapes(&self, body: &Body, inst: Inst, block: Block) -> bool {
        let Some(end) = self.loops.of(block).map(|own| self.ends[own]) else { return false };
        body.users(inst).any(|user| match body[user].op {
            Op::Phi => body.incoming(user).any(|(value, source)| value == inst && self.positions[source] > end),
            _ => self.positions[body.block_of(user)] > end,
        })
    }
}

/// Where the terminators of one inlined function go.
struct Targets {
    order: Order,
    /// The label of the first item; the others follow.
    first_label: u32,
    returned: Parts,
    exit: u32,
}

impl Targets {
    fn label(&self, from: Block, to: Block) -> u32 {
        let Order { loops, positions, ends, .. } = &self.order;
        let repeated = loops.headed_by(to).filter(|_| positions[to] <= positions[from]);
        self.first_label + repeated.map_or(positions[to], |repeated| ends[repeated])
    }
}

impl Compiler<'_> {
    /// The whole code for `func`, whose parameters and result are the host's business.
    pub(super) fn program(&mut self, func: Func) -> Result<(), Error> {
        self.labels.push(END);
        self.code.objects.push(Object { region: Region::ReadOnly, start: 0, size: 0, name: "null".into() });
        self.emit_if_serial(Action::Part);
        let (result, params) = self.cx.signature(func);
        let (mut args, mut scalars, mut pointers) = (Vec::new(), Vec::new(), Vec::new());
        for &ty in params {
            let (parts, list) = match self.cx.types.pointee(ty) {
                Some(pointee) => {
                    let object = self.local_object(pointee, 1, "a parameter")?;
                    (self.pointer_to(object), &mut pointers)
                }
                None => (self.registers(ty, Self::pinned)?, &mut scalars),
            };
            list.push((ty, parts.clone()));
            args.push(parts);
        }
        let has_interface = result != Type::VOID || !params.is_empty();
        if has_interface {
            self.call_host(Callee::Start, &pointers, &scalars)?;
        }
        let returned = self.inline(func, args)?;
        self.emit(Action::Jump(END), &[], &[]);
        self.place(END);
        if has_interface {
            pointers.push((result, returned));
            self.call_host(Callee::Finish, &pointers, &[])?;
        }
        self.emit(Action::End, &[], &[]);
        Ok(())
    }

    /// The code of `func` for these arguments, and its result.
    pub(super) fn inline(&mut self, func: Func, args: Vec<Parts>) -> Result<Parts, Error> {
        if self.callers.contains(&func) {
            return Err(Error::Unsupported("recursion".to_owned()));
        } else if self.callers.len() > limits::NESTING as usize {
            return Err(Error::TooLarge { what: "levels of calls", limit: limits::NESTING });
        }
        self.callers.push(func);
        let mut frame = Frame::new(self.shader, func, args);
        frame.wave_includes_helpers |= self.frame.wave_includes_helpers;
        let (body, call, caller) = (frame.body, self.origin, std::mem::replace(&mut self.frame, frame));

        let (order, returned) = (Order::new(body)?, self.registers(self.cx.signature(func).0, Self::pinned)?);
        let (exit, first_label) = (self.label(), self.labels.len() as u32);
        self.labels.resize(self.labels.len() + order.items.len(), 0);
        let targets = Targets { order, first_label, returned, exit };
        for phi in body.blocks().flat_map(|block| body.phis(block)) {
            let parts = self.registers(body[phi].ty, Self::pinned)?;
            self.define(phi, &parts);
        }
        let mut meetings_before = SecondaryMap::new();
        for (label, &item) in (first_label..).zip(&targets.order.items) {
            self.place(label);
            match item {
                Item::Block(block) => {
                    meetings_before[block] = self.meetings;
                    self.block(block, &targets)?;
                }
                Item::Repeat(of) => {
                    let header = targets.order.loops.header(of);
                    if meetings_before[header] != self.meetings {
                        self.emit_if_serial(Action::Meet);
                        self.emit_if_serial(Action::Part);
                    }
                    self.emit(Action::Jump(first_label + targets.order.positions[header]), &[], &[]);
                }
            }
        }
        self.place(exit);
        (self.frame, self.origin) = (caller, call);
        self.callers.pop();
        Ok(targets.returned)
    }

    fn block(&mut self, block: Block, targets: &Targets) -> Result<(), Error> {
        let (func, body, number) = (self.frame.func, self.frame.body, self.code.blocks.len());
        self.origin = (func, body.terminator(block));
        self.code.blocks.push(BlockInfo { func, block, instructions: 0, local_accesses: 0 });
        self.emit(Action::Enter(number as u32), &[], &[]);
        for inst in body.insts(block).filter(|&inst| body[inst].op != Op::Phi) {
            self.origin = (func, inst);
            self.code.blocks[number].instructions += 1;
            if body[inst].op.is_terminator() {
                return self.terminator(inst, block, targets);
            }
            if let Some((Op::Load(_) | Op::Store(_), &[pointer, ..])) = body.definition(inst.into()) {
                self.code.blocks[number].local_accesses += u32::from(self.region_of(pointer)? == Some(Region::Private));
            }
            let mut parts = self.instruction(inst)?;
            if targets.order.escapes(body, inst, block) {
                parts.iter_mut().for_each(|part| *part = self.copy(*part));
            }
            self.define(inst, &parts);
            self.check_size()?;
        }
        Ok(())
    }

    /// A copy that only active lanes write.
    fn copy(&mut self, value: Register) -> Register {
        match self.known(value) {
            Some(_) => value,
            None => self.produce(Action::Move, if value.is_wide() { I64 } else { I32 }, &[value]),
        }
    }

    fn terminator(&mut self, inst: Inst, block: Block, targets: &Targets) -> Result<(), Error> {
        let (body, operands) = (self.frame.body, self.frame.body.operands(inst));
        match body[inst].op {
            Op::Ret => {
                if let [value] = *operands {
                    let parts = self.value(value)?;
                    self.emit(Action::Move, &targets.returned, &parts);
                }
                self.emit(Action::Jump(targets.exit), &[], &[]);
            }
            Op::Unreachable => self.emit(Action::Jump(END), &[], &[]),
            Op::Br => body.successors(block).try_for_each(|target| self.edge(block, target, targets))?,
            op => {
                // An edge into phis needs code of its own.
                let (mut edges, mut labels) = (Vec::new(), Vec::new());
                for target in body.successors(block) {
                    let mut label = targets.label(block, target);
                    if body.phis(target).next().is_some() {
                        label = self.label();
                        edges.push((target, label));
                    }
                    labels.push(label);
                }
                let mut args = self.value(operands[0])?;
                if op == Op::CondBr {
                    self.emit(Action::Branch([labels[0], labels[1]]), &[], &args);
                } else {
                    for (case, _) in body.switch_cases(inst) {
                        args.push(self.scalar(case)?);
                    }
                    self.emit(Action::Switch(self.code.switches.len() as u32), &[], &args);
                    self.code.switches.push(labels);
                }
                for (target, label) in edges {
                    self.place(label);
                    self.edge(block, target, targets)?;
                }
            }
        }
        Ok(())
    }

    fn edge(&mut self, from: Block, to: Block, targets: &Targets) -> Result<(), Error> {
        let body = self.frame.body;
        let (mut phis, mut values) = (Parts::new(), Parts::new());
        for phi in body.phis(to) {
            let incoming = body.incoming_from(phi, from).expect("a verified phi lists every edge");
            for (phi, value) in self.value(phi.into())?.into_iter().zip(self.value(incoming)?) {
                if phi != value {
                    phis.push(phi);
                    values.push(value);
                }
            }
        }
        if let (Some(first), Some(last)) = (phis.first(), phis.last()) {
            // All phis change at once, so one that another reads is copied first. Their numbers are consecutive.
            let own = first.index()..=last.index();
            for value in values.iter_mut().filter(|value| own.contains(&value.index())) {
                *value = self.copy(*value);
            }
            self.emit(Action::Move, &phis, &values);
        }
        self.emit(Action::Jump(targets.label(from, to)), &[], &[]);
        Ok(())
    }
}
