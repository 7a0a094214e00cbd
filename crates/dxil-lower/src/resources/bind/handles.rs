//! Handles in their final form.
//!
//! | Target | A declared resource | Annotations |
//! |---|---|---|
//! | A shader before model 6.6 | `createHandle` | removed |
//! | A shader from 6.6 | `createHandleFromBinding` | kept |
//! | A library | `createHandleForLib` of what its variable holds | kept from 6.6 |

use dxil_ir::{BinaryOp, Body, Builder, Const, Context, Emit, Flags, Inst, Op, Type, Value};
use dxil_shader::{DxCall, DxOp, EmitDx, EmitHandle, Facts, Resource, ResourceProperties};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Site;
use crate::resources::non_uniform::flag_address;
use crate::resources::provisional::{Provisional, Source};

/// Replaces the provisional handles of one function. Their sources name the resources as they are now.
pub(super) fn finish(cx: &mut Context, body: &mut Body, facts: &Facts, sites: &[Site]) {
    let start = body.after_allocas();
    let mut at_start = FxHashMap::default();
    for site in sites {
        let Provisional { index, non_uniform, .. } = Provisional::of(cx, body, site.handle).expect("a site is one");
        let index = if cx.is_undef(index) { cx.u32(0).into() } else { index };
        let element = Element { index, non_uniform: non_uniform && !index.is_const() };
        let mut build = Builder::before(cx, body, site.handle);
        let (handle, declared) = match site.source {
            Source::Declared(class, position) => {
                let resource = &facts.resources[class][position];
                let handle = if facts.is_library() {
                    element.in_library(&mut build, resource)
                } else if resource.binding.count == 1 {
                    *at_start.entry(site.source).or_insert_with(|| {
                        (build.cursor, build.location) = (start, None);
                        Element { index: build.u32(0), non_uniform: false }.in_shader(&mut build, facts, resource)
                    })
                } else {
                    element.in_shader(&mut build, facts, resource)
                };
                (handle, resource.properties)
            }
            heap => {
                let flags = [heap == Source::SamplerHeap, element.non_uniform].map(|flag| Const::bool(flag).into());
                let handle = build.dx(DxOp::CreateHandleFromHeap, Type::VOID, &[index, flags[0], flags[1]]);
                (handle, ResourceProperties { has_counter: site.updates_counter, ..Default::default() })
            }
        };
        annotate(cx, body, facts, site, &declared);
        body.replace_uses(site.handle.into(), handle);
    }
    // Not before now, since `start` may be one of them.
    for site in sites {
        body.remove(site.handle);
    }
}

/// Completes the annotations of a handle with what only its declaration and its other uses tell.
fn annotate(cx: &mut Context, body: &mut Body, facts: &Facts, site: &Site, declared: &ResourceProperties) {
    for user in body.users(site.handle).collect::<SmallVec<[Inst; 4]>>() {
        let Some(DxCall { op: DxOp::AnnotateHandle, args: &[_, words], .. }) = DxCall::of(cx, body, user) else {
            continue;
        };
        if !facts.shader_model.at_least(6, 6) {
            body.replace(user, site.handle.into());
        } else if let Some(stated) = ResourceProperties::of_constant(cx, words) {
            let mut properties = stated;
            properties.has_counter |= declared.has_counter;
            properties.globally_coherent |= declared.globally_coherent;
            properties.reorder_coherent |= declared.reorder_coherent;
            site.tag.strengthen(&mut properties);
            if properties != stated {
                body.set_operand(user, body.operands(user).len() - 1, properties.to_constant(cx).into());
            }
        }
    }
}

/// Which resource of an array a handle is for.
#[derive(Clone, Copy)]
struct Element {
    index: Value,
    non_uniform: bool,
}

impl Element {
    fn in_shader(self, build: &mut Builder<'_>, facts: &Facts, resource: &Resource) -> Value {
        let register = match resource.binding.register {
            0 => self.index,
            first => with_number(build, BinaryOp::Add, self.index, first),
        };
        build.register_handle(facts, resource, register, self.non_uniform)
    }

    fn in_library(self, build: &mut Builder<'_>, resource: &Resource) -> Value {
        let variable = resource.variable(build.cx).expect("a library's resources have variables");
        let lengths: Vec<u64> = build.cx.types.array_lengths(build.cx.globals[variable].ty()).collect();
        let mut pointer = build.cx.globals.variable_address(variable).into();
        if let [_, inner @ ..] = &*lengths {
            let (mut rest, mut indices) = (self.index, Vec::new());
            for &len in inner.iter().rev() {
                indices.push(with_number(build, BinaryOp::URem, rest, len as u32));
                rest = with_number(build, BinaryOp::UDiv, rest, len as u32);
            }
            indices.extend([rest, build.u32(0)]);
            indices.reverse();
            pointer = build.gep(pointer, &indices);
        }
        if let Some(address) = pointer.as_inst().filter(|_| self.non_uniform) {
            flag_address(build.cx, build.body, address);
        }
        let object = build.load(pointer);
        let ty = build.type_of(object);
        build.dx(DxOp::CreateHandleForLib, ty, &[object])
    }
}

/// `value op number`, folded if it can be.
fn with_number(build: &mut Builder<'_>, op: BinaryOp, value: Value, number: u32) -> Value {
    let number = build.cx.u32(number);
    match value.as_const() {
        Some(value) => build.cx.const_expr(Type::I32, Op::Binary(op), Flags::empty(), &[value, number]).into(),
        None => build.binary(op, value, number.into()),
    }
}
