//! Local copies of the variables that live in other memory: static arrays, payloads and other parameters by reference.
//!
//! Only an `alloca` has registers. So each such variable gets one, which is filled at the start, gets every store a
//! second time, and is filled again after each call that may have changed the original.
//!
//! ```text
//!                                           store i32 %x, (@counts, 0, %i)
//! store i32 %x, (@counts, 0, %i)     =>     store i32 %x, (%mirror, 0, %i)      ; dbg.declare(%mirror, "global.counts")
//! ```

use std::collections::BTreeSet;

use dxil_ir::{Builder, CastOp, Context, DebugKind, Emit, Func, Inst, Op, Type, Value};
use dxil_shader::debug::DebugInfo;
use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::memory::{Route, ScalarCounts};
use super::statics::Static;

/// A larger variable is not copied as a whole, so only what the function stores to it shows.
pub(super) const MAX_SCALARS: u32 = 256;

/// A variable and its copy. An `alloca` is its own: it only has to be read again after a call.
#[derive(Clone, Copy)]
struct Mirror {
    original: Value,
    copy: Value,
}

/// Mirrors what the builder's function stores to or declares.
pub(super) fn add(
    build: &mut Builder<'_>,
    func: Func,
    statics: &[Static],
    counts: &ScalarCounts,
    defined: &HashSet<Func>,
) {
    let body = &*build.body;
    let accesses = body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Store(_) | Op::Call(_)));
    let accesses: Vec<Inst> = accesses.collect();
    let declared = |inst| Some((inst, body.debug_record(inst).filter(|it| it.kind == DebugKind::Declare)?.value));
    let declarations: Vec<_> = body.all_insts_with_debug().filter_map(declared).collect();

    build.cursor = body.start_of(body.entry());
    let mut mirrors = Mirrors { counts, defined, all: Vec::new(), statics: 0, by_original: HashMap::default() };
    if !statics.is_empty() {
        mirrors.add_statics(build, func, statics, &accesses);
    }
    for (declaration, original) in declarations.into_iter().filter(|(_, value)| value.as_meta().is_none()) {
        mirrors.add_declared(build, declaration, original);
    }
    for inst in accesses.into_iter().filter(|_| !mirrors.all.is_empty()) {
        mirrors.update_after(build, inst);
    }
}

/// The mirrors of one function.
struct Mirrors<'a> {
    counts: &'a ScalarCounts,
    defined: &'a HashSet<Func>,
    all: Vec<Mirror>,
    /// How many of the first are those of statics.
    statics: usize,
    /// The positions of each variable's.
    by_original: HashMap<Value, SmallVec<[usize; 1]>>,
}

impl Mirrors<'_> {
    fn push(&mut self, mirror: Mirror) {
        self.by_original.entry(mirror.original).or_default().push(self.all.len());
        self.all.push(mirror);
    }

    fn of(&self, original: Value) -> &[usize] {
        self.by_original.get(&original).map_or(&[], |positions| positions)
    }

    /// Mirrors the statics that any of `accesses` stores to.
    fn add_statics(&mut self, build: &mut Builder<'_>, func: Func, statics: &[Static], accesses: &[Inst]) {
        let (cx, body) = (&*build.cx, &*build.body);
        let Some(scope) = DebugInfo::new(cx).functions().find(|it| it.func == Some(func)).map(|it| it.node) else {
            return;
        };
        let stores = accesses.iter().filter(|&&inst| matches!(body[inst].op, Op::Store(_)));
        let written: HashSet<_> = stores.map(|&store| Route::to(cx, body, body.operands(store)[0]).base).collect();
        for variable in statics.iter().filter(|variable| written.contains(&variable.address)) {
            let ty = build.type_of(variable.address);
            if self.counts.behind(&build.cx.types, ty).map(u64::from) == Some(variable.scalars()) {
                let mirror = Mirror::new(build, variable.address, self.counts);
                variable.declare(build, mirror.copy, scope);
                self.push(mirror);
            }
        }
        self.statics = self.all.len();
    }

    /// Mirrors a parameter, or a local that may change without a store that has registers.
    fn add_declared(&mut self, build: &mut Builder<'_>, declaration: Inst, original: Value) {
        let (ty, is_new) = (build.type_of(original), self.of(original).is_empty());
        if self.counts.behind(&build.cx.types, ty).is_none() {
            return;
        }
        if original.as_arg().is_some() {
            if is_new {
                self.push(Mirror::new(build, original, self.counts));
            }
            build.body.set_operand(declaration, 0, self.all[self.of(original)[0]].copy);
        } else if is_new && original.as_inst().is_some() {
            let is_passed = build.body.users(original).any(|user| matches!(build.body[user].op, Op::Call(_)));
            if is_passed || has_matrix(build.cx, ty) {
                self.push(Mirror { original, copy: original });
            }
        }
    }

    /// Repeats in the mirrors what a store or call does to their originals.
    fn update_after(&self, build: &mut Builder<'_>, inst: Inst) {
        (build.cursor, build.location) = (build.body.after(inst), build.body.location(inst));
        match (build.body[inst].op, build.body.operands(inst)) {
            (Op::Store(_), &[pointer, value]) => self.repeat_store(build, pointer, value),
            (op, operands) => {
                let named = operands.iter().flat_map(|&operand| self.of(Route::to(build.cx, build.body, operand).base));
                let sees_statics = op.callee().is_some_and(|callee| self.defined.contains(&callee));
                let changed: BTreeSet<_> =
                    named.copied().chain(0..if sees_statics { self.statics } else { 0 }).collect();
                changed.into_iter().for_each(|position| self.all[position].fill(build, self.counts));
            }
        }
    }

    fn repeat_store(&self, build: &mut Builder<'_>, pointer: Value, value: Value) {
        let route = Route::to(build.cx, build.body, pointer);
        if let Some((Op::Cast(CastOp::Bitcast), &[matrix])) = build.body.definition(route.base) {
            let route = Route::to(build.cx, build.body, matrix);
            for &position in self.of(route.base) {
                Mirror { original: matrix, copy: route.follow(build, self.all[position].copy) }
                    .fill(build, self.counts);
            }
        }
        for mirror in self.of(route.base).iter().map(|&position| self.all[position]).filter(|it| it.copy != it.original)
        {
            let place = route.follow(build, mirror.copy);
            build.store(place, value);
        }
    }
}

impl Mirror {
    fn new(build: &mut Builder<'_>, original: Value, counts: &ScalarCounts) -> Self {
        let pointer = build.type_of(original);
        let mirror = Self { original, copy: build.alloca(build.cx.types.pointee(pointer).unwrap_or(Type::I32)) };
        mirror.fill(build, counts);
        mirror
    }

    fn fill(self, build: &mut Builder<'_>, counts: &ScalarCounts) {
        let ty = build.type_of(self.original);
        if counts.behind(&build.cx.types, ty).is_some_and(|count| count <= MAX_SCALARS) {
            for_each_place(build, [self.original, self.copy], &mut |build, [from, to]| {
                let content = build.load(from);
                build.store(to, content);
            });
        }
    }
}

/// A library stores to a matrix through a cast, which has no register, so the matrix is read again after that.
fn has_matrix(cx: &Context, ty: Type) -> bool {
    cx.types.struct_name(ty).is_some_and(|name| name.starts_with("class.matrix"))
        || cx.types[ty].children().any(|child| has_matrix(cx, child))
}

/// Calls `visit` with pointers to each scalar or vector in objects of one type, in order.
pub(super) fn for_each_place<const N: usize>(
    build: &mut Builder<'_>,
    objects: [Value; N],
    visit: &mut impl FnMut(&mut Builder<'_>, [Value; N]),
) {
    let (pointer, zero) = (build.type_of(objects[0]), build.u32(0));
    let mut pending: Vec<_> = build.cx.types.pointee(pointer).map(|ty| (ty, vec![zero])).into_iter().collect();
    while let Some((ty, indices)) = pending.pop() {
        let Some(count) = build.cx.types.member_count(ty).filter(|_| build.cx.types.is_aggregate(ty)) else {
            let places = objects.map(|object| if indices.len() == 1 { object } else { build.gep(object, &indices) });
            visit(build, places);
            continue;
        };
        for index in (0..count.min(MAX_SCALARS.into())).rev() {
            let member = build.cx.types.member(ty, index);
            pending.extend(member.map(|member| (member, [&indices[..], &[build.u32(index as u32)]].concat())));
        }
    }
}
