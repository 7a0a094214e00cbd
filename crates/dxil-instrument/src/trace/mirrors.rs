//! Local copies of the variables that live in other memory: static arrays, payloads and other parameters by reference.
//!
//! Only an `alloca` has registers. So each such variable gets one, which is filled at the start, gets every store a
//! second time, and is filled again after each call that may have changed the original.
//!
//! ```text
//!                                           store i32 %x, (@counts, 0, %i)
//! store i32 %x, (@counts, 0, %i)     =>     store i32 %x, (%mirror, 0, %i)      ; dbg.declare(%mirror, "global.counts")
//! ```

use dxil_ir::metadata::dwarf::Tag;
use dxil_ir::metadata::{Field, MetaKind, Node, NodeKind};
use dxil_ir::{
    Builder, CastOp, Context, DebugKind, DebugRecord, Emit, Extras, Func, Inst, InstData, Location, Meta, Op, Type,
    Value, limits,
};
use dxil_shader::debug::{BitPiece, DebugInfo, MemoryLayout, SourceType, SourceVariable, TypeShape};
use dxil_shader::spaces;

use super::leaves::leaves;
use super::memory::{Route, ScalarCounts};

/// A larger variable is not copied as a whole, so only what the function stores to it shows.
pub(super) const MAX_SCALARS: u32 = 256;

/// A static variable, or one member of it that the compiler has split off.
pub(super) struct Static {
    address: Value,
    /// Its `DIGlobalVariable`.
    node: Meta,
    /// The name and type of the whole variable.
    name: String,
    ty: Meta,
    /// The first scalar that it holds, unless that is the whole variable, and where the others are.
    piece: Option<BitPiece>,
    layout: MemoryLayout,
}

pub(super) fn statics(cx: &Context) -> Vec<Static> {
    let info = DebugInfo::new(cx);
    info.global_variables().filter_map(|variable| Static::of(cx, variable)).collect()
}

impl Static {
    /// A member is named by its way from the whole, as in `lights.2.0`, and has a member type whose base is the whole.
    fn of(cx: &Context, variable: SourceVariable<'_>) -> Option<Self> {
        let global = &cx.globals[cx.as_global(variable.storage?)?];
        if global.constant || global.space() != spaces::THREAD {
            return None;
        }
        let field = |meta, field| cx.metadata.as_node(meta)?.get(field);
        let is_member =
            |&ty: &Meta| cx.metadata.as_node(ty).is_some_and(|it| it.number(Field::Tag) == tag(Tag::Member));
        let types = std::iter::successors(field(variable.node, Field::Type), |&ty| field(ty, Field::BaseType));
        let whole = types.take(limits::NESTING as usize).find(|ty| !is_member(ty))?;

        let mut way = variable.name.split('.');
        let (name, mut ty, mut layout) = (way.next()?, variable.ty?, MemoryLayout::default());
        let size = ty.size();
        for index in way.map_while(|step| step.parse::<usize>().ok()) {
            let TypeShape::Struct(members) = through_arrays(ty, &mut layout)?.shape() else { return None };
            let member = members.get(index)?;
            (ty, layout.start) = (member.ty, layout.start.checked_add(member.bits.offset)?);
        }
        let element = through_arrays(ty, &mut layout)?;
        let scalars = leaves(element, 0..element.size());
        let width = scalars.first()?.width;
        if scalars
            .iter()
            .zip(0..)
            .any(|(leaf, position)| leaf.bits != BitPiece { offset: position * width, size: width })
        {
            return None;
        }
        layout.dimensions.push([width, scalars.len() as u64]);
        let piece = Some(BitPiece { offset: layout.start, size: width }).filter(|_| width < size);
        let address = variable.storage?.into();
        Some(Self { address, node: variable.node, name: format!("global.{name}"), ty: whole, piece, layout })
    }

    fn scalars(&self) -> u64 {
        self.layout.dimensions.iter().map(|&[_, length]| length).fold(1, u64::saturating_mul)
    }

    /// Says that `mirror` is a local variable with this one's name and type, as DXC does for a static scalar.
    fn declare(&self, build: &mut Builder<'_>, mirror: Value, scope: Meta) {
        let Builder { cx, body, cursor, .. } = build;
        let Some(global) = cx.metadata.as_node(self.node) else { return };
        let (file, line) = (global.get(Field::File), global.number(Field::Line));
        let operands = [Some(scope), Some(cx.metadata.string(&self.name)), file, Some(self.ty)];
        let numbers = [tag(Tag::ArgVariable), line, 0, 0];
        let node = Node { kind: NodeKind::LocalVariable, distinct: false, operands: &operands, numbers: &numbers };
        let variable = cx.metadata.intern(MetaKind::Node(node));
        let expression = BitPiece::expression(self.piece, &mut cx.metadata);
        let record = DebugRecord { kind: DebugKind::Declare, value: mirror, variable, expression };
        let location = Location { line: line as u32, column: 0, scope, inlined_at: None };
        let declaration = body.insert_debug_record(cx, *cursor, record, Some(location));
        body.set_data(declaration, InstData { extras: self.layout.attach(cx, Extras::NONE), ..body[declaration] });
    }
}

fn tag(tag: Tag) -> u64 {
    tag.code().into()
}

/// What is in the innermost array, with the dimensions on the way added to `layout`.
fn through_arrays<'a>(mut ty: SourceType<'a>, layout: &mut MemoryLayout) -> Option<SourceType<'a>> {
    for _ in 0..limits::NESTING {
        let TypeShape::Array { element, dimensions } = ty.shape() else { return Some(ty) };
        let length = dimensions.into_iter().try_fold(1, |all, length| length?.checked_mul(all))?;
        layout.dimensions.push([ty.size().checked_div(length)?, length]);
        ty = element;
    }
    None
}

/// A variable and its copy. An `alloca` is its own: it only has to be read again after a call.
#[derive(Clone, Copy)]
struct Mirror {
    original: Value,
    copy: Value,
}

/// Mirrors what the builder's function stores to or declares.
pub(super) fn add(build: &mut Builder<'_>, func: Func, statics: &[Static], counts: &ScalarCounts, defined: &[Func]) {
    let body = &*build.body;
    let accesses = body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Store(_) | Op::Call(_)));
    let accesses: Vec<Inst> = accesses.collect();
    let declared = |inst| Some((inst, body.debug_record(inst).filter(|it| it.kind == DebugKind::Declare)?.value));
    let declarations: Vec<_> = body.all_insts_with_debug().filter_map(declared).collect();
    let stores = accesses.iter().filter(|&&inst| matches!(body[inst].op, Op::Store(_)));
    let written: foldhash::HashSet<_> =
        stores.map(|&it| Route::to(build.cx, body, body.operands(it)[0]).base).collect();
    let scope = DebugInfo::new(build.cx).functions().find(|function| function.func == Some(func)).map(|it| it.node);
    build.cursor = body.start_of(body.entry());

    let mut mirrors: Vec<Mirror> = Vec::new();
    for variable in statics.iter().filter(|variable| written.contains(&variable.address)) {
        let ty = build.type_of(variable.address);
        if let Some(scope) =
            scope.filter(|_| counts.behind(&build.cx.types, ty).map(u64::from) == Some(variable.scalars()))
        {
            let mirror = Mirror::new(build, variable.address, counts);
            variable.declare(build, mirror.copy, scope);
            mirrors.push(mirror);
        }
    }
    for (declaration, original) in declarations.into_iter().filter(|(_, value)| value.as_meta().is_none()) {
        let ty = build.type_of(original);
        let is_plain = counts.behind(&build.cx.types, ty).is_some();
        let is_passed = |user: Inst| matches!(build.body[user].op, Op::Call(_));
        let known = mirrors.iter().copied().find(|mirror| mirror.original == original);
        if is_plain && original.as_arg().is_some() {
            let mirror = known.unwrap_or_else(|| Mirror::new(build, original, counts));
            build.body.set_operand(declaration, 0, mirror.copy);
            mirrors.extend(known.is_none().then_some(mirror));
        } else if is_plain
            && known.is_none()
            && original.as_inst().is_some()
            && (has_matrix(build.cx, ty) || build.body.users(original).any(is_passed))
        {
            mirrors.push(Mirror { original, copy: original });
        }
    }
    for inst in accesses.into_iter().filter(|_| !mirrors.is_empty()) {
        let (op, operands) = (build.body[inst].op, build.body.operands(inst).to_vec());
        (build.cursor, build.location) = (build.body.after(inst), build.body.location(inst));
        let routes: Vec<_> = operands.iter().map(|&operand| Route::to(build.cx, build.body, operand)).collect();
        let sees_statics = op.callee().is_some_and(|callee| defined.contains(&callee));
        let matrix = matches!(op, Op::Store(_)).then(|| build.body.definition(routes[0].base)).flatten();
        let matrix = matrix.filter(|(op, _)| *op == Op::Cast(CastOp::Bitcast)).map(|(_, operands)| operands[0]);
        let matrix = matrix.map(|pointer| (pointer, Route::to(build.cx, build.body, pointer)));
        for mirror in &mirrors {
            if let Some((original, route)) = matrix.as_ref().filter(|(_, route)| route.base == mirror.original) {
                let copy = route.hops.iter().fold(mirror.copy, |pointer, hop| build.gep(pointer, hop));
                Mirror { original: *original, copy }.fill(build, counts);
            }
            let is_named = routes.iter().any(|route| route.base == mirror.original);
            match op {
                Op::Store(_) if routes[0].base == mirror.original && mirror.copy != mirror.original => {
                    let place = routes[0].hops.iter().fold(mirror.copy, |pointer, hop| build.gep(pointer, hop));
                    build.store(place, operands[1]);
                }
                Op::Call(_) if is_named || sees_statics && mirror.original.is_const() => mirror.fill(build, counts),
                _ => {}
            }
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
