//! Planning and writing the vector form of several scalars.
//!
//! Scalars that are computed alike become one instruction on the vectors of their operands, and so on up. Only an
//! instruction that serves nothing but the one below it joins, so every one that joins goes away, and the gain is exact.

use dxil_analysis::FunctionUnit;
use dxil_ir::{Block, Builder, Emit, FieldPath, Flags, Inst, InstData, Op, Value};
use dxil_shader::{DxCall, DxOp, EmitDx, Lanes, OpType};
use smallvec::SmallVec;

use super::{COMPONENTS, assemble, element, is_elementwise};
use crate::edit::{is_selectable, lose_debug_values, remove_dead};

/// One value for each element of a vector.
pub(super) type Bundle = SmallVec<[Value; COMPONENTS]>;

/// How many instructions up a plan reaches.
const DEPTH: u32 = 24;

/// Where a vector comes from.
enum Source {
    /// One instruction like the first scalar's, on the vectors of these earlier nodes.
    Alike(SmallVec<[usize; 3]>),
    /// The scalars are the elements of this vector, in order.
    Vector(Value),
    /// They are all the components of this load, in order.
    Load(Inst),
    /// They are one value.
    Splat,
    /// They are put together one by one.
    Scalars,
}

/// How to compute a bundle as a vector. Each node comes after its operands.
pub(super) struct Plan {
    nodes: Vec<(Bundle, Source)>,
    block: Block,
    /// The instructions that go, less those that come.
    pub gain: i32,
}

impl Plan {
    /// Plans for scalars in `block`. `users` has the one instruction that each may serve, unless all its users will be
    /// given the vector's element.
    pub fn new(unit: &FunctionUnit<'_>, block: Block, scalars: &[Value], users: Option<&[Value]>) -> Self {
        let mut plan = Self { nodes: Vec::new(), block, gain: 0 };
        plan.add(unit, scalars.into(), users, DEPTH);
        plan
    }

    fn add(&mut self, unit: &FunctionUnit<'_>, scalars: Bundle, users: Option<&[Value]>, depth: u32) -> usize {
        if let Some(known) = self.nodes.iter().position(|(other, _)| *other == scalars) {
            return known;
        }
        let (cx, body) = (&*unit.cx, &*unit.body);
        let goes = |lane: usize| {
            scalars[lane].as_inst().is_some_and(|inst| body.block_of(inst) == self.block)
                && users.is_none_or(|users| body.users(scalars[lane]).all(|user| users[lane] == user))
        };
        let going = (0..scalars.len()).filter(|&lane| goes(lane)).count() as i32;
        let unknown = scalars.iter().filter(|&&scalar| cx.bits(scalar).is_none()).count() as i32;
        let are_distinct = (1..scalars.len()).all(|lane| !scalars[..lane].contains(&scalars[lane]));
        let are_alike = || scalars.iter().all(|&scalar| is_alike(unit, scalars[0], scalar));
        let (source, gain) = if let Some(vector) = common_vector(unit, &scalars) {
            (Source::Vector(vector), going)
        } else if let Some(load) = common_load(unit, &scalars) {
            (Source::Load(load), going - 1)
        } else if going == scalars.len() as i32 && depth > 0 && are_distinct && are_alike() {
            let inputs = |scalar| inputs(unit, scalar).expect("it is alike");
            let bundle = |position| scalars.iter().map(|&scalar| inputs(scalar)[position]).collect();
            let operands =
                (0..inputs(scalars[0]).len()).map(|at| self.add(unit, bundle(at), Some(&scalars), depth - 1));
            (Source::Alike(operands.collect()), going - 1)
        } else if unknown > 2 && scalars.iter().all(|&scalar| scalar == scalars[0]) {
            (Source::Splat, -2)
        } else {
            (Source::Scalars, -unknown)
        };
        self.gain += gain;
        self.nodes.push((scalars, source));
        self.nodes.len() - 1
    }

    /// Writes the vector code before `place`, and lets `adopt` put the vector to use. Then the scalar code goes.
    pub fn apply(self, unit: &mut FunctionUnit<'_>, place: Inst, adopt: impl FnOnce(&mut Builder<'_>, Value)) {
        let (mut build, mut vectors) = (Builder::before(unit.cx, unit.body, place), Vec::<Value>::new());
        let mut suspects: Vec<Inst> = self.nodes.iter().flat_map(|(it, _)| it).filter_map(|it| it.as_inst()).collect();
        for (scalars, source) in &self.nodes {
            vectors.push(match source {
                Source::Alike(operands) => {
                    widen(&mut build, scalars, operands.iter().map(|&operand| vectors[operand]).collect())
                }
                Source::Vector(vector) => *vector,
                // An earlier node has widened it.
                Source::Load(load) if !build.body.contains(*load) => {
                    build.body.definition(scalars[0]).expect("it extracts an element").1[0]
                }
                Source::Load(load) => widen_load(&mut build, *load, scalars.len(), &mut suspects),
                Source::Splat => splat(&mut build, scalars[0], scalars.len() as u32),
                Source::Scalars => assemble(&mut build, scalars),
            });
        }
        adopt(&mut build, vectors.pop().expect("a plan has a root"));
        remove_dead(unit.cx, unit.facts, unit.body, &mut suspects);
    }
}

/// The operands of an instruction that has a vector form and may wait until later in its block.
pub(super) fn inputs<'a>(unit: &'a FunctionUnit<'_>, scalar: Value) -> Option<&'a [Value]> {
    let (cx, body) = (&*unit.cx, &*unit.body);
    let inst = scalar.as_inst().filter(|&inst| cx.types.scalar(body[inst].ty).is_some())?;
    let inputs = match body[inst].op {
        Op::Binary(_) | Op::Cast(_) | Op::Compare(_) | Op::Select => body.operands(inst),
        _ => {
            let call = DxCall::of(cx, body, inst).filter(|call| is_elementwise(call.op))?;
            let (info, lane) = (call.op.info(), call.overload(cx));
            let has_vector_form = info.overloads.allows_vectors_of(&cx.types, lane);
            let is_plain = info.lanes == Lanes::Own && info.params.iter().all(|param| param.ty == OpType::Overload);
            (has_vector_form && is_plain).then_some(call.args)?
        }
    };
    let is_number = |&value: &Value| {
        let ty = cx.type_of(body, value);
        is_selectable(cx, ty) && cx.types.scalar(ty).is_some()
    };
    (is_number(&scalar) && inputs.iter().all(is_number) && unit.effects(inst).can_move()).then_some(inputs)
}

/// Whether two scalars differ only in their inputs' values.
pub(super) fn is_alike(unit: &FunctionUnit<'_>, a: Value, b: Value) -> bool {
    let (cx, body) = (&*unit.cx, &*unit.body);
    let shape = |scalar: Value| {
        let op = DxCall::of(cx, body, scalar).map(|call| call.op);
        Some((body[scalar.as_inst()?], op, cx.type_of(body, *inputs(unit, scalar)?.last()?)))
    };
    shape(a).is_some_and(|own| shape(b) == Some(own))
}

fn common_vector(FunctionUnit { cx, body, .. }: &FunctionUnit<'_>, scalars: &[Value]) -> Option<Value> {
    let (Op::ExtractElement, &[vector, _]) = body.definition(scalars[0])? else { return None };
    let is_element = |(&scalar, lane)| match body.definition(scalar) {
        Some((Op::ExtractElement, &[own, at])) => own == vector && cx.bits(at) == Some(lane),
        _ => false,
    };
    let is_whole = cx.types.vector_len(cx.type_of(body, vector)) == Some(scalars.len() as u32);
    (is_whole && scalars.iter().zip(0..).all(is_element)).then_some(vector)
}

fn common_load(FunctionUnit { cx, body, .. }: &FunctionUnit<'_>, scalars: &[Value]) -> Option<Inst> {
    let (Op::ExtractValue(_), &[load]) = body.definition(scalars[0])? else { return None };
    let DxCall { op: DxOp::RawBufferLoad, args: &[.., mask, _], .. } = DxCall::of(cx, body, load)? else { return None };
    let extracts = |lane: usize| Op::ExtractValue(FieldPath::single(lane as u16));
    let is_component = |(lane, &scalar)| body.definition(scalar) == Some((extracts(lane), &[load][..]));
    let is_whole = cx.bits(mask) == Some((1 << scalars.len()) - 1)
        && body.users(load).all(|user| (0..scalars.len()).any(|lane| body[user].op == extracts(lane)));
    load.as_inst().filter(|_| is_whole && scalars.iter().enumerate().all(is_component))
}

fn widen(build: &mut Builder<'_>, scalars: &[Value], mut operands: Vec<Value>) -> Value {
    let model = scalars[0].as_inst().expect("it is an instruction");
    let mut data = build.body[model];
    data.ty = build.cx.types.vector(data.ty, scalars.len() as u32);
    if let Some(DxCall { op, .. }) = DxCall::of(build.cx, build.body, model) {
        let overload = build.type_of(operands[0]);
        data.op = Op::Call(op.declare(build.cx, &[overload]));
        operands.insert(0, build.body.operands(model)[0]);
    }
    let vector = build.insert(data, &operands);
    build.body.set_location(vector, build.body.location(model));
    vector.into()
}

/// Turns a load into one of a vector, where it stands. Its users become extractions of elements.
fn widen_load(build: &mut Builder<'_>, load: Inst, len: usize, suspects: &mut Vec<Inst>) -> Value {
    let mut build = Builder::before(build.cx, build.body, load);
    let &[_, handle, index, offset, _, alignment] = build.body.operands(load) else { unreachable!("it is a raw load") };
    let mut users: Vec<Inst> = build.body.users(load).collect();
    users.sort_unstable();
    let ty = build.cx.types.vector(build.body[users[0]].ty, len as u32);
    let result = build.dx(DxOp::RawBufferVectorLoad, ty, &[handle, index, offset, alignment]);
    let vector = build.extract_value(result, 0);
    for &user in &users {
        let Op::ExtractValue(path) = build.body[user].op else { unreachable!("its users extract components") };
        let lane = build.u32(path.as_single().unwrap_or_default());
        build.body.rewrite(user, InstData::new(Op::ExtractElement, build.body[user].ty), &[vector, lane]);
    }
    build.body.remove(load);
    suspects.extend(users);
    vector
}

fn splat(build: &mut Builder<'_>, scalar: Value, len: u32) -> Value {
    let (element_type, first) = (build.type_of(scalar), build.u32(0));
    let [ty, mask] = [element_type, dxil_ir::Type::I32].map(|ty| build.cx.types.vector(ty, len));
    let (undef, mask) = (build.cx.undef(ty).into(), build.cx.zero(mask).into());
    let seed = build.op(Op::InsertElement, Flags::empty(), &[undef, scalar, first]);
    build.op(Op::ShuffleVector, Flags::empty(), &[seed, undef, mask])
}

/// Gives the users of each scalar its element of `vector` instead.
pub(super) fn scatter(build: &mut Builder<'_>, vector: Value, scalars: &[Value]) {
    for (lane, &scalar) in scalars.iter().enumerate() {
        let element = element(build, vector, lane);
        // The records of all but the last stand before the vector.
        scalar.as_inst().filter(|_| lane + 1 < scalars.len()).inspect(|&early| lose_debug_values(build.body, early));
        build.body.replace_uses(scalar, element);
    }
}
