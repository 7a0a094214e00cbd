//! The walk over a function: its blocks, phis and terminators.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Cursor, Emit, Inst, InstData, Op, Type, Value, limits};

use super::survey::Origin;
use super::{Components, Lowered, Lowering, Place, Root};
use crate::entry;

impl Lowering<'_> {
    /// Says what the parameter at `position` is.
    pub fn set_argument(&mut self, position: usize, lowered: impl Into<Lowered>) {
        if let Some(argument) = self.arguments.get_mut(position) {
            *argument = lowered.into();
        }
    }

    /// Writes the whole function. The new body has its first block already.
    pub(super) fn lower_function(&mut self, is_entry: bool) {
        let (source, dominators) = (self.source, &self.survey.dominators);
        let mut blocks = SecondaryMap::<Block, Option<Block>>::new();
        for old in source.blocks().filter(|&old| dominators.is_reachable(old)) {
            blocks[old] =
                Some(if old == source.entry() { self.build.body.entry() } else { self.build.body.append_block() });
        }
        self.build.location =
            source.all_insts().filter_map(|inst| source.location(inst)).find(|it| it.inlined_at.is_none());
        if is_entry {
            self.adopt_statics();
        }
        if !entry::enter(self) {
            for arg in source.args() {
                self.arguments[arg.index()] = self.take_apart(arg.into(), source.arg_type(arg));
            }
        }
        // A record may name a variable before its `alloca` comes.
        for inst in source.insts(source.entry()).filter(|&inst| matches!(source[inst].op, Op::Alloca(_))) {
            self.values[inst] = Some(self.lower_alloca(inst));
        }

        let mut phis = Vec::new();
        for &old in dominators.reverse_post_order() {
            self.move_to_end(blocks[old].expect("the block is reachable"));
            for inst in source.insts_with_debug(old) {
                (self.build.location, self.module.current) = (source.location(inst), Some(inst));
                let lowered = match source[inst].op {
                    _ if self.error.is_some() => return,
                    Op::Phi => {
                        phis.push(inst);
                        self.open_phi(inst)
                    }
                    // The front end loads all of a vector before it writes a part, even of one that cannot be read.
                    Op::Load(_) if !source.is_used(inst) => continue,
                    Op::Alloca(_) if self.values[inst].is_some() => continue,
                    Op::Alloca(_) => self.lower_alloca(inst),
                    Op::Debug(..) => self.lower_debug_record(inst),
                    Op::Call(callee) => self.lower_call(inst, callee),
                    op if op.is_terminator() => self.lower_terminator(inst, &blocks),
                    _ => self.compute(source[inst], source.operands(inst)),
                };
                self.check_size(&lowered);
                self.record(inst, lowered);
            }
        }
        self.module.current = None;
        phis.into_iter().for_each(|phi| self.close_phi(phi, &blocks));
    }

    #[inline]
    fn check_size(&mut self, lowered: &Lowered) {
        // An aggregate of constants takes no code, but as much memory.
        const VALUES_IN_INSTRUCTION: usize = 16;
        self.module.spent += lowered.values().len() / VALUES_IN_INSTRUCTION;
        if self.module.spent + self.build.body.inst_bound() > limits::CODE_SIZE {
            self.fail(format_args!(
                "with calls inlined and vectors taken apart, the code passes the limit of {} instructions",
                limits::CODE_SIZE
            ));
        }
    }

    #[inline]
    fn record(&mut self, inst: Inst, lowered: Lowered) {
        let data = self.source[inst];
        if data.ty == Type::VOID {
            return;
        }
        if data.extras != dxil_ir::Extras::NONE && crate::precise::is_marked(self.cx(), &data) {
            lowered.values().iter().for_each(|&value| self.keep_precise(value));
        }
        if matches!(&lowered, Lowered::Components(it) if it.len() as u64 != self.shapes().components(data.ty)) {
            self.fail("this call's result has the wrong number of components");
        }
        self.values[inst] = Some(lowered);
    }

    fn lower_alloca(&mut self, inst: Inst) -> Lowered {
        let ty = self.cx().types.pointee(self.source[inst].ty).unwrap_or(Type::VOID);
        if !self.source.is_used(inst) {
            return Place::new(Root::Nowhere, ty).into();
        }
        let place = self.local_variable(ty, Some(Origin::Local(inst)));
        if crate::precise::is_marked(self.cx(), &self.source[inst]) {
            self.make_precise(&place);
        }
        place.into()
    }

    fn open_phi(&mut self, phi: Inst) -> Lowered {
        let ty = self.source[phi].ty;
        if self.cx().types.pointee(ty).is_some() {
            return self.nowhere("a pointer has to point into the same variable on every path").into();
        }
        if self.is_native(ty) {
            return Lowered::Native(self.new_phi(ty));
        }
        let undef = self.undef(ty);
        let mut components = self.components(undef);
        for component in &mut components {
            let ty = self.type_of(*component);
            *component = self.new_phi(ty);
        }
        components.into()
    }

    fn new_phi(&mut self, ty: Type) -> Value {
        let phi = self.phi(ty);
        self.build.body.set_location(phi, self.build.location);
        phi.into()
    }

    fn close_phi(&mut self, old: Inst, blocks: &SecondaryMap<Block, Option<Block>>) {
        let phis = self.lowered(old.into());
        for (value, source) in self.source.incoming(old) {
            let Some(source) = blocks[source] else { continue };
            let Some(end) = self.build.body.try_terminator(source) else { return };
            (self.build.cursor, self.build.location) = (Cursor::Before(end), self.build.body.location(end));
            let first = phis.values().first().and_then(|phi| phi.as_inst());
            let is_repeated = first.is_some_and(|phi| self.build.body.incoming_from(phi, source).is_some());
            let values = match phis {
                Lowered::Native(_) => Components::from_elem(self.vector(value), 1),
                _ => self.components(value),
            };
            for (phi, value) in phis.values().iter().filter_map(|phi| phi.as_inst()).zip(values) {
                let earlier = is_repeated.then(|| self.build.body.incoming_from(phi, source)).flatten();
                let value = earlier.unwrap_or_else(|| self.same_bits(value, self.build.body[phi].ty));
                self.build.body.add_incoming(phi, value, source);
            }
        }
    }

    fn lower_terminator(&mut self, inst: Inst, blocks: &SecondaryMap<Block, Option<Block>>) -> Lowered {
        let source = self.source;
        let (data, old) = (source[inst], source.operands(inst));
        if data.op == Op::Ret && entry::leave(self, old.first().copied()) {
            self.emit(InstData::new(Op::Ret, Type::VOID), &[]);
            return Lowered::NOTHING;
        }
        let lower = |&operand: &Value| match operand.as_block().and_then(|target| blocks[target]) {
            Some(target) => target.into(),
            None if data.op == Op::Ret => self.whole_value(operand),
            None => {
                let condition = self.scalar(operand);
                self.defined(condition)
            }
        };
        let mut operands: Components = old.iter().map(lower).collect();
        // Leaving a scope by several ways ends in a switch whose default is `unreachable`, which DXIL forbids.
        if let (Op::Switch, &[_, default, .., _, _]) = (data.op, old)
            && default
                .as_block()
                .and_then(|it| source.first_inst(it))
                .is_some_and(|it| source[it].op == Op::Unreachable)
        {
            operands[1] = operands[old.len() - 1];
            operands.truncate(old.len() - 2);
        }
        self.emit(data, &operands);
        Lowered::NOTHING
    }
}
