//! Laying static variables and constant tables of one element type end to end, so that they share a base address.
//!
//! ```text
//! @a = internal constant [2 x i32] [i32 1, i32 2]      @merged = internal constant [3 x i32] [i32 1, i32 2, i32 3]
//! @b = internal constant [1 x i32] [i32 3]        =>
//! load &b[i]                                           load &merged[i + 2]
//! ```
//!
//! A variable stays apart if a store to it may be out of bounds, since that would now hit its neighbour. Groupshared
//! variables keep their types, as under every other pass.

use dxil_analysis::{FunctionUnit, Group, ModuleUnit, Pass, PassError, Ranges, Run, pointer_base};
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{
    BinaryOp, Body, Builder, Const, Context, Emit, Global, Inst, Linkage, Op, Scalar, Type, TypeKind, Value, Variable,
};
use dxil_shader::{Shader, UnusedSymbols, spaces};

use super::globals::private_variables;
use super::indexing::{address_within, gep_operands};
use crate::symbols::is_reserved;

pub(crate) static GLOBAL_MERGE: Pass = Pass {
    name: "global-merge",
    group: Group::Catalogue,
    summary: "Lays static variables or constant tables of one element type out in one array",
    options: &[],
    run: Run::Module(merge_globals),
};

/// A longer variable gains nothing from sharing its base.
const LONGEST: u64 = 1024;

/// Where a variable has gone: the new one's address, and the position in it.
type Places = SecondaryMap<Global, Option<(Const, u32)>>;

fn merge_globals(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let (mut rest, cx) = (candidates(unit.shader), &mut unit.shader.module.cx);
    let (mut places, mut merged) = (Places::new(), UnusedSymbols::default());
    while let Some(&first) = rest.first() {
        let kind = |global: Global| (cx.globals[global].constant, shape(cx, global).map(|(element, _)| element));
        let alike: Vec<Global>;
        (alike, rest) = rest.iter().partition(|&&other| kind(other) == kind(first));
        if alike.len() > 1 {
            concatenate(cx, &alike, &mut places);
            merged.variables.extend(alike);
        }
    }
    if !merged.variables.is_empty() {
        unit.for_each_function(|function| redirect(function, &places));
    }
    Ok(unit.shader.remove_symbols(&merged))
}

/// The element type and length of a scalar or an array of scalars.
fn shape(cx: &Context, global: Global) -> Option<(Type, u64)> {
    let ty = cx.globals[global].ty();
    let (element, len) = if let TypeKind::Array { element, len } = cx.types[ty] { (element, len) } else { (ty, 1) };
    (cx.types.scalar(element).is_some() && len <= LONGEST).then_some((element, len))
}

/// The variable and the index, if `pointer` is a scalar variable or spelt `&array[index]`.
fn element_of(cx: &Context, body: &Body, pointer: Value) -> Option<(Global, Option<Value>)> {
    match gep_operands(cx, body, pointer).as_deref() {
        Some(&[array, first, index]) if cx.bits(first) == Some(0) && cx.type_of(body, index) == Type::I32 => {
            Some((cx.as_global(array)?, Some(index)))
        }
        _ => cx.as_global(pointer).filter(|&it| cx.types.scalar(cx.globals[it].ty()).is_some()).map(|it| (it, None)),
    }
}

/// The private variables that are used, and only by loading elements and by storing them within bounds.
fn candidates(Shader { module, .. }: &Shader) -> Vec<Global> {
    let (cx, mut used, mut unfit) = (&module.cx, EntitySet::new(), EntitySet::new());
    for (body, inst) in module.bodies.iter().flat_map(|(_, body)| body.all_insts().map(move |inst| (body, inst))) {
        for (position, &operand) in body.operands(inst).iter().enumerate() {
            let Some(global) = cx.as_global(pointer_base(cx, body, operand)) else { continue };
            let is_within = |index| {
                let range = Ranges { cx, body, threads: None }.of(index, Scalar::Int(32));
                range.is_natural() && shape(cx, global).is_some_and(|(_, len)| (range.max as u64) < len)
            };
            let is_fit = match (body[inst].op, position) {
                (Op::Gep, 0) => element_of(cx, body, inst.into()).is_some(),
                (Op::Load(_), 0) => element_of(cx, body, operand).is_some(),
                (Op::Store(_), 0) => {
                    element_of(cx, body, operand).is_some_and(|(_, index)| index.is_none_or(is_within))
                }
                _ => false,
            };
            if is_fit { &mut used } else { &mut unfit }.insert(global);
        }
    }
    let private = private_variables(cx, |variable| !is_reserved(variable.name()));
    // Accesses may state a greater alignment than their elements', which a new place would not have.
    let has_plain_layout = |global: Global| {
        let align = cx.globals[global].symbol.align.bytes().map_or(0, u64::from);
        shape(cx, global).is_some_and(|(element, _)| align <= cx.layout.align(&cx.types, element))
    };
    let is_candidate =
        |&it: &Global| used.contains(it) && !unfit.contains(it) && private.contains(it) && has_plain_layout(it);
    cx.globals.variables().filter(is_candidate).collect()
}

fn concatenate(cx: &mut Context, globals: &[Global], places: &mut Places) {
    let (mut members, mut starts) = (Vec::new(), Vec::new());
    for &global in globals {
        let content = cx.globals[global].initializer.expect("an internal variable is defined");
        starts.push(members.len() as u32);
        match cx.types.member_count(cx.globals[global].ty()) {
            Some(len) => members.extend((0..len).filter_map(|index| cx.member(content, index))),
            None => members.push(content),
        }
    }
    let (element, _) = shape(cx, globals[0]).expect("it is a candidate");
    let array = cx.types.array(element, members.len() as u64);
    let mut variable = Variable::new("merged", array, spaces::THREAD);
    (variable.symbol.linkage, variable.constant) = (Linkage::Internal, cx.globals[globals[0]].constant);
    variable.initializer = Some(cx.aggregate(array, &members));
    let merged = cx.add_variable(variable);
    for (&global, start) in globals.iter().zip(starts) {
        places[global] = Some((cx.globals.variable_address(merged), start));
    }
}

fn redirect(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, places: &Places) {
    for inst in body.all_insts().collect::<Vec<Inst>>() {
        let pointer = match (body[inst].op, body.operands(inst)) {
            (Op::Gep, _) => inst.into(),
            (Op::Load(_) | Op::Store(_), &[pointer, ..]) if pointer.is_const() => pointer,
            _ => continue,
        };
        let Some((global, index)) = element_of(cx, body, pointer) else { continue };
        let Some((merged, start)) = places[global] else { continue };
        let mut build = Builder::before(cx, body, inst);
        let (zero, offset) = (build.u32(0), build.u32(start));
        let index = match index.map(|index| (index, build.cx.bits(index))) {
            None => offset,
            Some((_, Some(number))) => build.u32(start.wrapping_add(number as u32)),
            Some((index, None)) if start == 0 => index,
            Some((index, None)) => build.binary(BinaryOp::Add, index, offset),
        };
        if pointer == inst {
            body.rewrite(inst, body[inst], &[merged.into(), zero, index]);
        } else {
            let address = address_within(&mut build, &[merged.into(), zero, index]);
            body.set_operand(inst, 0, address);
        }
    }
}
