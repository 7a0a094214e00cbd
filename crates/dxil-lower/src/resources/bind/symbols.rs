//! The symbol of each resource, whose type is what reflection shows of it.
//!
//! In a shader that is an `undef` pointer. A library needs a variable, which its code loads and the linker resolves.

use dxil_ir::{AddressSpace, CastOp, Const, Context, Flags, Global, Op, Type, Variable};
use dxil_shader::{OpType, Resource, Shader};

use super::reflection::host_layout;

pub(super) fn assign(Shader { module, facts }: &mut Shader) {
    let (is_library, holds_handles) = (facts.is_library(), facts.shader_model.at_least(6, 6));
    let has_min_precision = facts.has_min_precision();
    let mut replaced = Vec::new();
    for resource in facts.resources.iter_mut() {
        let cx = &mut module.cx;
        let Some(declared) = resource.variable(cx).map(|variable| cx.globals[variable].ty()) else { continue };
        let ty = if has_min_precision { host_layout(cx, &mut facts.annotations, resource, declared) } else { declared };
        let pointer = cx.types.pointer(ty, AddressSpace::default());
        resource.symbol = Some(if !is_library {
            cx.undef(pointer)
        } else if ty != declared {
            redeclare(cx, resource, "_legacy", ty, &mut replaced)
        } else if holds_handles {
            let handles = as_handles(cx, ty);
            let variable = redeclare(cx, resource, "", handles, &mut replaced);
            cx.const_expr(pointer, Op::Cast(CastOp::Bitcast), Flags::empty(), &[variable])
        } else {
            redeclare(cx, resource, "", ty, &mut replaced)
        });
    }
    replaced.sort_unstable();
    replaced.dedup();
    module.remove_symbols(&replaced, &[]);
}

/// The address of the resource's variable, which is made anew if its type changes or a pass has removed it as unused.
fn redeclare(cx: &mut Context, resource: &Resource, suffix: &str, ty: Type, replaced: &mut Vec<Global>) -> Const {
    let mut variable = resource.variable(cx).expect("only resources with a variable get a symbol");
    let (old, exists) = (&cx.globals[variable], cx.globals.contains_variable(variable));
    if !exists || old.ty() != ty {
        let mut new = Variable::new(&format!("{}{suffix}", old.name()), ty, AddressSpace::default());
        new.symbol.align = old.symbol.align;
        if exists {
            cx.globals.rename_variable(variable, "");
            replaced.push(variable);
        }
        variable = cx.add_variable(new);
    }
    cx.globals[variable].constant = true;
    cx.globals.variable_address(variable)
}

/// `ty` with handles in place of its resources.
fn as_handles(cx: &mut Context, ty: Type) -> Type {
    let handle = OpType::Handle.resolve(cx, &[]);
    let lengths: Vec<u64> = cx.types.array_lengths(ty).collect();
    lengths.into_iter().rfold(handle, |element, len| cx.types.array(element, len))
}
