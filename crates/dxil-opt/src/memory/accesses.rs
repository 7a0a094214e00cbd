//! All that a function does with each of its thread's variables.

use dxil_analysis::{Address, FunctionUnit, Object, Offset};
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Body, CastOp, Context, Flags, Func, Inst, Op, Type, TypeKind, Value};
use dxil_shader::spaces;

use crate::edit::{operand_insts, remove_dead};
use crate::flow::remove_unreachable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Load,
    Store,
    /// The start or end of the variable's life, after which its content is undefined.
    Lifetime,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Access {
    pub inst: Inst,
    pub kind: Kind,
    pub offset: Offset,
    /// What is loaded or stored.
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub(super) struct Usage {
    pub object: Object,
    /// In reverse post-order.
    pub accesses: Vec<Access>,
    /// Whether its address goes anywhere else, so that these are not all.
    pub escapes: bool,
}

impl Usage {
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Access> + Clone {
        self.accesses.iter().filter(move |access| access.kind == kind)
    }
}

/// The value that a store stores.
pub(super) fn stored(body: &Body, store: Inst) -> Value {
    body.operands(store)[1]
}

/// The usage of each `alloca` whose accesses are all known; nothing, quickly, if the entry block has none.
pub(super) fn locals(unit: &mut FunctionUnit<'_>) -> Vec<Usage> {
    let body = &*unit.body;
    if !body.insts(body.entry()).any(|inst| matches!(body[inst].op, Op::Alloca(_))) {
        return Vec::new();
    }
    let mut usages = usages(unit);
    usages.retain(|usage| matches!(usage.object, Object::Local(_)) && !usage.escapes);
    usages
}

/// The usage of each variable in thread memory, in the order of first access.
pub(super) fn usages(unit: &mut FunctionUnit<'_>) -> Vec<Usage> {
    remove_unreachable(unit);
    let (cx, body) = (&*unit.cx, &*unit.body);
    let mut usages = Vec::<Usage>::new();
    let (mut of_locals, mut of_globals) = (SecondaryMap::with_capacity(body.inst_bound()), SecondaryMap::new());
    let is_thread_pointer = |value: Value| cx.types.address_space(cx.type_of(body, value)) == Some(spaces::THREAD);
    let mut note = |pointer: Value, access: Option<(Inst, Kind, Type)>| {
        let Address { object: Some(object), offset } = Address::of(cx, body, pointer) else { return };
        let position: &mut Option<u32> = match object {
            Object::Local(local) => &mut of_locals[local],
            Object::Global(global) if cx.globals[global].space() == spaces::THREAD => &mut of_globals[global],
            Object::Global(_) => return,
        };
        let position = *position.get_or_insert(usages.len() as u32) as usize;
        if position == usages.len() {
            usages.push(Usage { object, accesses: Vec::new(), escapes: false });
        }
        match access {
            Some((inst, kind, ty)) => usages[position].accesses.push(Access { inst, kind, offset, ty }),
            None => usages[position].escapes = true,
        }
    };
    let mut takes_pointers = SecondaryMap::<Func, Option<bool>>::new();
    unit.analyses.dominators(body).reverse_post_order().iter().flat_map(|&block| body.insts(block)).for_each(|inst| {
        let is_plain =
            |access: dxil_ir::Access| access.atomicity.is_none() && !body[inst].flags.contains(Flags::VOLATILE);
        match (body[inst].op, body.operands(inst)) {
            (Op::Binary(_) | Op::ExtractValue(_) | Op::Gep | Op::Cast(CastOp::Bitcast) | Op::Alloca(_), _) => {}
            (Op::Load(access), &[pointer]) if is_plain(access) => {
                note(pointer, Some((inst, Kind::Load, body[inst].ty)))
            }
            (Op::Store(access), &[pointer, value]) if is_plain(access) && !is_thread_pointer(value) => {
                note(pointer, Some((inst, Kind::Store, cx.type_of(body, value))));
            }
            (Op::Call(callee), &[_, pointer]) if is_lifetime_marker(cx, callee) => {
                note(pointer, Some((inst, Kind::Lifetime, Type::VOID)))
            }
            (Op::Call(callee), _) if !*takes_pointers[callee].get_or_insert_with(|| takes_pointer(cx, callee)) => {}
            (_, operands) => {
                operands.iter().filter(|&&operand| is_thread_pointer(operand)).for_each(|&pointer| note(pointer, None))
            }
        }
    });
    usages
}

fn takes_pointer(cx: &Context, callee: Func) -> bool {
    let TypeKind::Function { params, variadic: false, .. } = &cx.types[cx.globals[callee].ty()] else { return true };
    params.iter().any(|&param| cx.types.pointee(param).is_some())
}

fn is_lifetime_marker(cx: &Context, callee: Func) -> bool {
    cx.globals[callee].name().starts_with("llvm.lifetime.")
}

/// Hides a local from debuggers once its memory is to miss a store, for it would show an old value.
pub(super) fn hide_from_debuggers(body: &mut Body, object: Object) {
    if let Object::Local(local) = object {
        body.debug_users(local).collect::<Vec<_>>().into_iter().for_each(|record| body.remove(record));
    }
}

/// Removes accesses, and the addresses, values and variables that only they used.
pub(super) fn remove(
    FunctionUnit { cx, facts, body, .. }: &mut FunctionUnit<'_>,
    accesses: impl IntoIterator<Item = Inst>,
) {
    let mut suspects = Vec::new();
    for access in accesses {
        suspects.extend(operand_insts(body, access));
        body.remove(access);
    }
    remove_dead(cx, facts, body, &mut suspects);
}
