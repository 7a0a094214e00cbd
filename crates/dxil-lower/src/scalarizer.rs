//! Splitting LLVM's own instructions on vectors into scalar ones.
//!
//! ```text
//! %s = shufflevector %v, undef, <1, 0>             %v0 = extractelement %v, 0
//! %p = fmul <2 x float> %v, %s             =>      %v1 = extractelement %v, 1
//! %x = extractelement %p, 0                        %x = fmul float %v0, %v1
//! ```
//!
//! Loads, stores and calls keep their vectors, which are taken apart after them and put together for them.

use dxil_analysis::FunctionUnit;
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Body, Builder, Context, Cursor, DebugKind, DebugRecord, Emit, Inst, InstData, Op, Value};
use dxil_opt::lowering::{assemble, element, remove_dead};
use dxil_shader::debug::{BitPiece, DebugInfo};
use rustc_hash::FxHashMap;

/// Which instructions are split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Splitting {
    /// Those that only move elements about.
    Moves,
    /// Arithmetic, selects and phis as well.
    All,
}

pub(crate) fn split_vectors(unit: &mut FunctionUnit<'_>, which: Splitting) {
    let order = unit.analyses.dominators(unit.body);
    let insts: Vec<Inst> = order.reverse_post_order().iter().flat_map(|&block| unit.body.insts(block)).collect();
    let mut splitter = Splitter { cx: unit.cx, body: unit.body, elements: FxHashMap::default(), made: Vec::new() };
    let (mut split, mut is_split) = (Vec::new(), SecondaryMap::<Inst, bool>::new());
    for inst in insts {
        if let Some(elements) = splitter.split(inst, which) {
            splitter.elements.insert(inst.into(), elements);
            split.push(inst);
            is_split[inst] = true;
        }
    }
    split.iter().for_each(|&inst| splitter.close_phi(inst));
    for &inst in &split {
        splitter.describe_elements(inst);
        if splitter.body.users(inst).any(|user| !is_split[user]) {
            let (elements, mut build) = (splitter.elements[&inst.into()].clone(), splitter.after(inst.into()));
            let vector = assemble(&mut build, &elements);
            splitter.body.replace_uses(inst.into(), vector);
        }
    }
    let made = splitter.made;
    split.into_iter().for_each(|inst| unit.body.remove(inst));
    remove_dead(unit, made);
}

struct Splitter<'a> {
    cx: &'a mut Context,
    body: &'a mut Body,
    elements: FxHashMap<Value, Vec<Value>>,
    /// The new instructions, not all of which will be used.
    made: Vec<Inst>,
}

impl Splitter<'_> {
    /// The elements of the vector that `inst` gives, if it is to go.
    fn split(&mut self, inst: Inst, which: Splitting) -> Option<Vec<Value>> {
        let (data, operands) = (self.body[inst], self.body.operands(inst));
        if let (Op::ExtractElement, &[vector, position]) = (data.op, operands) {
            let known = *self.elements.get(&vector)?.get(self.cx.bits(position)? as usize)?;
            let known = self.defined(known);
            self.body.replace(inst, known);
            return None;
        }
        let (len, ty) = (self.cx.types.vector_len(data.ty)? as usize, self.cx.types.lane(data.ty));
        let operands = operands.to_vec();
        let elements: Vec<Value> = match (data.op, &operands[..]) {
            (Op::InsertElement, &[vector, value, position]) => {
                let position = self.cx.bits(position)? as usize;
                let mut elements = self.elements_of(vector)?;
                *elements.get_mut(position)? = value;
                return Some(elements);
            }
            (Op::ShuffleVector, &[left, right, mask]) => {
                let (all, mask) =
                    ([self.elements_of(left)?, self.elements_of(right)?].concat(), self.elements_of(mask)?);
                let undef = self.cx.undef(ty).into();
                let choose =
                    |choice| self.cx.bits(choice).and_then(|it| all.get(it as usize).copied()).unwrap_or(undef);
                return Some(mask.into_iter().map(choose).collect());
            }
            _ if which == Splitting::Moves => return None,
            (Op::Phi, _) => {
                let mut build = Builder::before(self.cx, self.body, inst);
                (0..len).map(|_| build.insert(InstData { ty, ..data }, &[]).into()).collect()
            }
            (Op::Binary(_) | Op::Cast(_) | Op::Compare(_) | Op::Select, _) => {
                // Only a select's condition may be a scalar.
                let mut columns = |&operand| match self.elements_of(operand) {
                    None if data.op == Op::Select => Some(vec![operand; len]),
                    elements => elements.filter(|elements| elements.len() == len),
                };
                let columns: Vec<Vec<Value>> = operands.iter().map(&mut columns).collect::<Option<_>>()?;
                let scalar = |position: usize| {
                    let operands: Vec<Value> = columns.iter().map(|column| self.defined(column[position])).collect();
                    Builder::before(self.cx, self.body, inst).emit(InstData { ty, ..data }, &operands)
                };
                (0..len).map(scalar).collect()
            }
            _ => return None,
        };
        self.made.extend(elements.iter().filter_map(|element| element.as_inst()));
        Some(elements)
    }

    /// The validator lets a vector be undefined in part, but no operand of arithmetic.
    fn defined(&mut self, scalar: Value) -> Value {
        if self.cx.is_undef(scalar) { self.cx.zero(self.cx.type_of(self.body, scalar)).into() } else { scalar }
    }

    fn elements_of(&mut self, vector: Value) -> Option<Vec<Value>> {
        let len = self.cx.types.vector_len(self.cx.type_of(self.body, vector))? as usize;
        if !self.elements.contains_key(&vector) {
            let mut build = self.after(vector);
            let elements: Vec<Value> = (0..len).map(|position| element(&mut build, vector, position)).collect();
            self.made.extend(elements.iter().filter_map(|element| element.as_inst()));
            self.elements.insert(vector, elements);
        }
        self.elements.get(&vector).cloned()
    }

    /// A builder at the first place where `value` is known.
    fn after(&mut self, value: Value) -> Builder<'_> {
        let cursor: Cursor = match value.as_inst() {
            Some(phi) if self.body[phi].op == Op::Phi => self.body.after_phis(self.body.block_of(phi)),
            Some(inst) => self.body.after(inst),
            None => self.body.after_phis(self.body.entry()),
        };
        let location = value.as_inst().and_then(|inst| self.body.location(inst));
        Builder { cx: self.cx, body: self.body, cursor, location }
    }

    fn close_phi(&mut self, inst: Inst) {
        if self.body[inst].op != Op::Phi {
            return;
        }
        let phis: Vec<Inst> = self.elements[&inst.into()].iter().filter_map(|phi| phi.as_inst()).collect();
        for (vector, source) in self.body.incoming(inst).collect::<Vec<_>>() {
            for (&phi, element) in phis.iter().zip(self.elements_of(vector).unwrap_or_default()) {
                self.body.add_incoming(phi, element, source);
            }
        }
    }

    /// Replaces each debug record of a vector with one for each element.
    fn describe_elements(&mut self, inst: Inst) {
        let ty = self.cx.types.lane(self.body[inst].ty);
        let size = 8 * self.cx.size_of(ty);
        for user in self.body.debug_users(inst).collect::<Vec<_>>() {
            let Some(record) = self.body.debug_record(user).filter(|it| it.kind == DebugKind::Value) else { continue };
            let (elements, location) = (self.elements[&inst.into()].clone(), self.body.location(user));
            let whole = DebugInfo::new(self.cx).piece(record.expression);
            let (start, is_only) = (whole.map_or(0, |piece| piece.offset), elements.len() == 1);
            for (position, value) in (0..).zip(elements) {
                let piece = if is_only { whole } else { Some(BitPiece { offset: start + position * size, size }) };
                let expression = BitPiece::expression(piece, &mut self.cx.metadata);
                self.body.insert_debug_record(
                    self.cx,
                    Cursor::Before(user),
                    DebugRecord { value, expression, ..record },
                    location,
                );
            }
            self.body.remove(user);
        }
    }
}
