//! What a function does with each of its variables. That decides how the variable is laid out.

use dxil_analysis::{Dominators, Loops, pointer_base};
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Arg, Body, CastOp, ConstKind, Context, Global, Inst, Op, Type, Value, ValueKind, typing};
use dxil_shader::{HlCall, HlGroup, HlMatrixAccess, HlSubscript, Intrinsic, PointeeAccess, spaces};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// What a high-level pointer starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Origin {
    Local(Inst),
    Global(Global),
    Argument(Arg),
}

impl Origin {
    pub fn parameter(position: usize) -> Self {
        Self::Argument(Arg::from_index(position))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Usage {
    /// The vector and matrix types in it whose components are chosen at run time.
    pub indexed: SmallVec<[Type; 2]>,
    /// Whether other code gets its address.
    pub escapes: bool,
    pub is_read: bool,
    pub writes: u32,
    pub last_write: Option<Inst>,
    /// Whether some read may come before the first write.
    pub has_early_read: bool,
}

impl Usage {
    /// Whether one instruction writes it, before every read.
    pub fn is_written_once(&self) -> bool {
        self.writes == 1 && !self.has_early_read
    }
}

pub(super) struct Survey {
    pub usages: FxHashMap<Origin, Usage>,
    /// Whether it calls a function that is neither inlined nor an operation.
    pub makes_calls: bool,
    pub dominators: Dominators,
    origins: SecondaryMap<Inst, Option<Origin>>,
    /// Where each write stands in reverse post-order.
    times: SecondaryMap<Inst, u32>,
    loops: Loops,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Touch {
    Read,
    Write,
    Escape,
}

impl Survey {
    pub fn of(cx: &Context, body: &Body) -> Self {
        let dominators = Dominators::new(body);
        let (loops, order) = (Loops::new(body, &dominators), dominators.reverse_post_order().to_vec());
        let (origins, times) = (SecondaryMap::with_capacity(body.inst_bound()), SecondaryMap::new());
        let mut survey = Self { usages: FxHashMap::default(), makes_calls: false, dominators, origins, times, loops };
        for (inst, time) in order.iter().flat_map(|&block| body.insts(block)).zip(1..) {
            if matches!(body[inst].op, Op::Store(_) | Op::Call(_) | Op::AtomicRmw(..) | Op::CmpXchg { .. }) {
                survey.times[inst] = time;
            }
            survey.visit(cx, body, inst);
        }
        survey
    }

    /// Whether a variable is written only before `copy` first runs, so that it still holds what was copied.
    pub fn is_settled(&self, body: &Body, origin: Origin, copy: Inst) -> bool {
        let Some(usage) = self.usages.get(&origin) else { return true };
        let Some(write) = usage.last_write else { return !usage.escapes };
        let is_before = match self.loops.around(body.block_of(copy)).last() {
            Some(outermost) => {
                self.dominators.rank(body.block_of(write)) < self.dominators.rank(self.loops.header(outermost))
            }
            None => self.times[write] < self.times[copy],
        };
        is_before && !usage.escapes && self.loops.is_reducible()
    }

    fn origin(&self, cx: &Context, pointer: Value) -> Option<Origin> {
        match pointer.kind() {
            ValueKind::Inst(inst) => self.origins[inst],
            ValueKind::Arg(arg) => Some(Origin::Argument(arg)),
            ValueKind::Const(constant) => match &cx.constants[constant] {
                ConstKind::Global(global) => Some(Origin::Global(*global)),
                ConstKind::Expr(expr) => self.origin(cx, (*expr.operands.first()?).into()),
                _ => None,
            },
            _ => None,
        }
    }

    fn visit(&mut self, cx: &Context, body: &Body, inst: Inst) {
        let is_pointer = |value: &&Value| cx.types.pointee(cx.type_of(body, **value)).is_some();
        match (body[inst].op, body.operands(inst)) {
            (Op::Alloca(_), _) => self.origins[inst] = Some(Origin::Local(inst)),
            (Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast), [pointer]) if is_pointer(&pointer) => {
                self.origins[inst] = self.origin(cx, *pointer);
            }
            (Op::Gep, [pointer, indices @ ..]) => {
                self.origins[inst] = self.origin(cx, *pointer);
                if let [outer @ .., last] = indices
                    && !last.is_const()
                    && let Some(vector) = typing::gep_target(cx, cx.type_of(body, *pointer), outer)
                    && cx.types.vector_len(vector).is_some()
                {
                    // A row of a matrix stands for the matrix.
                    let matrix =
                        HlCall::of(cx, body, *pointer).filter(|_| outer.len() == 1).and_then(|it| it.args.first());
                    self.index(inst, matrix.and_then(|&it| cx.types.pointee(cx.type_of(body, it))).unwrap_or(vector));
                }
            }
            (Op::Load(_), &[pointer]) => self.touch(cx, body, inst, pointer, Touch::Read),
            (Op::Store(_), &[pointer, _]) => self.touch(cx, body, inst, pointer, Touch::Write),
            (Op::AtomicRmw(..) | Op::CmpXchg { .. }, &[pointer, ..]) => self.update(cx, body, inst, pointer),
            (Op::Call(callee), arguments) => match (HlCall::of(cx, body, inst), cx.globals[callee].name()) {
                (Some(call), _) => self.visit_operation(cx, body, inst, call),
                (_, name) if name.starts_with("llvm.mem") && arguments.len() > 1 => {
                    self.touch(cx, body, inst, arguments[1], Touch::Read);
                    self.touch(cx, body, inst, arguments[0], Touch::Write);
                }
                (_, name) if name.starts_with("llvm.") || name.starts_with("dx.") => {}
                _ => {
                    self.makes_calls = true;
                    arguments.iter().filter(is_pointer).for_each(|&it| self.pass_on(cx, body, inst, it));
                }
            },
            (Op::Phi | Op::Select, operands) if cx.types.pointee(body[inst].ty).is_some() => {
                self.origins[inst] = operands.iter().filter(is_pointer).find_map(|&it| self.origin(cx, it));
                operands.iter().filter(is_pointer).for_each(|&pointer| self.update(cx, body, inst, pointer));
            }
            _ => {}
        }
    }

    fn visit_operation(&mut self, cx: &Context, body: &Body, inst: Inst, call: HlCall<'_>) {
        let pointers = call.args.iter().copied().filter(|&arg| cx.types.pointee(cx.type_of(body, arg)).is_some());
        match (call.group, call.args) {
            (HlGroup::Subscript, [object, indices @ ..]) => {
                let Some(leaf) = cx.types.pointee(cx.type_of(body, *object)) else { return };
                self.origins[inst] = self.origin(cx, *object);
                let is_of_leaf = call.subscript() != Some(HlSubscript::Default);
                if is_of_leaf && indices.iter().any(|index| !index.is_const()) {
                    self.index(inst, leaf);
                }
            }
            (HlGroup::MatrixLoadStore, &[pointer, ..]) => {
                use HlMatrixAccess::{ColumnMajorLoad, RowMajorLoad};
                let is_load = matches!(call.matrix_access(), Some(ColumnMajorLoad | RowMajorLoad));
                self.touch(cx, body, inst, pointer, if is_load { Touch::Read } else { Touch::Write });
            }
            _ => {
                for pointer in pointers {
                    let is_shared = cx.types.address_space(cx.type_of(body, pointer_base(cx, body, pointer)))
                        == Some(spaces::GROUP_SHARED);
                    match call.effects(cx).pointees {
                        _ if is_shared && call.intrinsic() == Some(Intrinsic::DispatchMesh) => {
                            self.touch(cx, body, inst, pointer, Touch::Escape)
                        }
                        PointeeAccess::Writes => self.update(cx, body, inst, pointer),
                        _ => self.touch(cx, body, inst, pointer, Touch::Read),
                    }
                }
            }
        }
    }

    /// A function that stays gets a copy of a scalar from inside a local variable, which can so be taken apart.
    fn pass_on(&mut self, cx: &Context, body: &Body, call: Inst, pointer: Value) {
        let is_scalar = cx.types.pointee(cx.type_of(body, pointer)).is_some_and(|ty| cx.types.scalar(ty).is_some());
        match self.origin(cx, pointer) {
            Some(Origin::Local(whole)) if is_scalar && pointer != whole => self.update(cx, body, call, pointer),
            _ => self.touch(cx, body, call, pointer, Touch::Escape),
        }
    }

    fn index(&mut self, address: Inst, leaf: Type) {
        if let Some(origin) = self.origins[address] {
            let indexed = &mut self.usages.entry(origin).or_default().indexed;
            indexed.extend((!indexed.contains(&leaf)).then_some(leaf));
        }
    }

    fn update(&mut self, cx: &Context, body: &Body, inst: Inst, pointer: Value) {
        self.touch(cx, body, inst, pointer, Touch::Read);
        self.touch(cx, body, inst, pointer, Touch::Write);
    }

    fn touch(&mut self, cx: &Context, body: &Body, inst: Inst, pointer: Value, touch: Touch) {
        let Some(origin) = self.origin(cx, pointer) else { return };
        let usage = self.usages.entry(origin).or_default();
        usage.escapes |= touch == Touch::Escape;
        if touch == Touch::Read {
            usage.is_read = true;
            let comes_before = |write| self.dominators.dominates(body.block_of(write), body.block_of(inst));
            usage.has_early_read |= usage.writes <= 1 && !usage.last_write.is_some_and(comes_before);
        } else {
            (usage.writes, usage.last_write) = (usage.writes + 1, Some(inst));
        }
    }
}
