//! Follows handles that are chosen at run time. Each gets a shadow, a word that says where its marks go, and the
//! shadow takes the same way through phis, selects and local variables.

use dxil_analysis::pointer_base;
use dxil_ir::{BinaryOp, Builder, Context, Emit, Func, Inst, Op, Predicate, Type, TypeKind, Value};
use foldhash::HashMap;

use super::marks::{Marker, Place, Touch};
use crate::tool::{EmitTool, Tool};

/// A shadow is a place's offset, with one of these in its two low bits. A slot's has zeros.
const INSIDE_HEAP: u32 = 1;
const OUTSIDE_HEAP: u32 = 2;
const UNTRACKED: u32 = 3;

pub(super) struct Shadows<'a> {
    marker: Marker<'a>,
    func: Func,
    /// Of handles, and of pointers to them.
    shadows: HashMap<Value, Value>,
    /// Operands that are still to become a handle's shadow. Chains of choices may be long, and may be cycles.
    pending: Vec<(Inst, usize, Value)>,
}

impl<'a> Shadows<'a> {
    pub fn new(marker: Marker<'a>, func: Func) -> Self {
        Self { marker, func, shadows: HashMap::default(), pending: Vec::new() }
    }

    /// Lets `mark` add code before an operation, for each kind of place that its handle may have.
    pub fn with_place(&mut self, tool: &mut Tool<'_>, touch: &Touch, mark: impl Fn(&mut Builder<'_>, Place)) {
        let shadow = self.of_handle(tool, touch.handle);
        while let Some((inst, operand, handle)) = self.pending.pop() {
            let shadow = self.of_handle(tool, handle);
            tool.shader.module.bodies[self.func].set_operand(inst, operand, shadow);
        }
        if shadow.is_const() {
            let site = tool.site(self.func, touch.inst);
            return tool
                .notes
                .push(format!("{site}: the resource comes from outside the function, and is not tracked"));
        }
        let mut build = tool.before(self.func, touch.inst);
        let (tag, offset) = (build.with_u32(BinaryOp::And, shadow, 3), build.with_u32(BinaryOp::And, shadow, !3));
        let [is_slot, is_inside, is_outside] =
            [0, INSIDE_HEAP, OUTSIDE_HEAP].map(|wanted| build.compare_u32(Predicate::Eq, tag, wanted));
        let is_entry = build.binary(BinaryOp::Or, is_inside, is_outside);
        build.when(is_slot, |build| mark(build, Place::Slot(offset)));
        build.when(is_entry, |build| mark(build, Place::Entry { offset, is_inside }));
    }

    fn of_handle(&mut self, tool: &mut Tool<'_>, handle: Value) -> Value {
        let (handle, untracked) = (tool.bare_handle(self.func, handle), tool.shader.module.cx.u32(UNTRACKED).into());
        if let Some(&shadow) = self.shadows.get(&handle) {
            return shadow;
        }
        let Some(inst) = handle.as_inst() else { return untracked };
        let origin = tool.origin(self.func, handle);
        let mut build = tool.before(self.func, inst);
        let operands = build.body.operands(inst).to_vec();
        let shadow = match (origin, build.body[inst].op) {
            (Some(origin), _) => match self.marker.place(&mut build, &origin) {
                Some(Place::Slot(offset)) => offset,
                Some(Place::Entry { offset, is_inside }) => {
                    let [inside, outside] = [INSIDE_HEAP, OUTSIDE_HEAP].map(|tag| build.add_u32(offset, tag));
                    build.choose(is_inside, inside, outside)
                }
                None => untracked,
            },
            (_, Op::Phi) => {
                let phi = build.phi(Type::I32);
                for (edge, (handle, block)) in build.body.incoming(inst).collect::<Vec<_>>().into_iter().enumerate() {
                    build.body.add_incoming(phi, untracked, block);
                    self.pending.push((phi, 2 * edge, handle));
                }
                phi.into()
            }
            (_, Op::Select) => {
                let select = build.select(operands[0], untracked, untracked);
                self.pending
                    .extend(select.as_inst().into_iter().flat_map(|it| [1, 2].map(|at| (it, at, operands[at]))));
                select
            }
            (_, Op::Load(_)) => match self.of_pointer(tool, operands[0]) {
                Some(pointer) => tool.before(self.func, inst).load(pointer),
                None => untracked,
            },
            _ => untracked,
        };
        self.shadows.insert(handle, shadow);
        shadow
    }

    /// The twin of a pointer into a local variable that holds handles, or arrays of them.
    fn of_pointer(&mut self, tool: &mut Tool<'_>, pointer: Value) -> Option<Value> {
        let (cx, body) = tool.body(self.func);
        let local = pointer_base(cx, body, pointer).as_inst().filter(|&it| matches!(body[it].op, Op::Alloca(_)))?;
        if !self.shadows.contains_key(&local.into()) {
            let content = cx.types.pointee(body[local].ty)?;
            let mut build = tool.before(self.func, local);
            let ty = words_like(build.cx, content);
            let mut twins = vec![(Value::from(local), build.alloca(ty))];
            while let Some((original, twin)) = twins.pop() {
                self.shadows.insert(original, twin);
                for user in tool.shader.module.bodies[self.func].users(original).collect::<Vec<_>>() {
                    let mut build = tool.before(self.func, user);
                    let operands = build.body.operands(user).to_vec();
                    let op = build.body[user].op;
                    match op {
                        Op::Gep if can_index(&mut build, twin, operands.len().saturating_sub(2)) => {
                            twins.push((user.into(), build.gep(twin, &operands[1..])));
                        }
                        Op::Store(_) if operands[0] == original && !can_index(&mut build, twin, 1) => {
                            let untracked = build.u32(UNTRACKED);
                            build.store(twin, untracked);
                            self.pending.extend(build.body.prev_inst(user).map(|store| (store, 1, operands[1])));
                        }
                        _ => {}
                    }
                }
            }
        }
        let twin = *self.shadows.get(&pointer)?;
        (!can_index(&mut tool.before(self.func, local), twin, 1)).then_some(twin)
    }
}

/// `ty` with a word in place of each thing that is no array.
fn words_like(cx: &mut Context, ty: Type) -> Type {
    let TypeKind::Array { element, len } = cx.types[ty] else { return Type::I32 };
    let element = words_like(cx, element);
    cx.types.array(element, len)
}

/// Whether `pointer` points to arrays that are nested at least `depth` deep.
fn can_index(build: &mut Builder<'_>, pointer: Value, depth: usize) -> bool {
    let (ty, types) = (build.type_of(pointer), &build.cx.types);
    std::iter::successors(types.pointee(ty), |&ty| types.member(ty, 0)).nth(depth).is_some()
}
