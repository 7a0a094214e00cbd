//! Outlining: a region of code becomes a function of its own.
//!
//! Numbers go in as arguments and come out through pointers, and the result says which way out was taken. DXIL cannot
//! pass a handle, so the new function makes its own. What only an entry point may do keeps a region where it is.
//! The lanes that make the call are those that entered the region. The new function has no debug information.

use dxil_analysis::{FunctionUnit, ModuleUnit};
use dxil_ir::handle::EntitySet;
use dxil_ir::{
    Attribute, Block, Body, Builder, Cloner, Cursor, Emit, Func, Function, Inst, InstData, Linkage, Op, Type, Use,
    Value,
};
use dxil_shader::{DxCall, DxOp, Effect, Lanes, Stages, spaces};

use crate::edit::{evict_debug_records, is_selectable, remove_blocks, remove_dead};

/// How many instructions deep a handle or address may be made again.
const DEPTH: u32 = 6;

/// What passes between some code and the rest of its function.
#[derive(Default)]
struct Interface {
    inputs: Vec<Value>,
    /// The handles and addresses from outside, operands first.
    remade: Vec<Inst>,
    outputs: Vec<Inst>,
}

impl Interface {
    fn of(unit: &FunctionUnit<'_>, code: &[Inst]) -> Option<Self> {
        let (body, mut interface, mut inside) = (&*unit.body, Self::default(), EntitySet::new());
        inside.extend(code.iter().copied());
        for &inst in code {
            let leaves = body.users(inst).any(|user| !inside.contains(user));
            let needs_number = leaves || body[inst].op == Op::Phi;
            if !can_leave(unit, inst) || (needs_number && !is_selectable(unit.cx, body[inst].ty)) {
                return None;
            }
            interface.outputs.extend(leaves.then_some(inst));
            for &operand in
                body.operands(inst).iter().filter(|operand| operand.as_inst().is_none_or(|it| !inside.contains(it)))
            {
                interface.take(unit, operand, DEPTH)?;
            }
        }
        Some(interface)
    }

    fn take(&mut self, unit: &FunctionUnit<'_>, value: Value, depth: u32) -> Option<()> {
        let is_known = self.inputs.contains(&value) || self.remade.iter().any(|&inst| value == inst);
        if is_known || value.is_const() || value.as_block().is_some() {
            return Some(());
        }
        let (types, ty) = (&unit.cx.types, unit.cx.type_of(unit.body, value));
        let content = types.pointee(ty).filter(|_| types.address_space(ty) == Some(spaces::THREAD));
        let element = std::iter::successors(content, |&outer| {
            types.member(outer, 0).filter(|_| types.as_struct(outer).is_none())
        })
        .last();
        if is_selectable(unit.cx, element.unwrap_or(ty)) {
            self.inputs.push(value);
            return Some(());
        }
        let inst =
            value.as_inst().filter(|&inst| depth > 0 && unit.body[inst].op != Op::Phi && can_leave(unit, inst))?;
        // In a library, a handle is made from a load of its resource's variable, which nothing writes.
        let loads_resource = matches!(unit.body[inst].op, Op::Load(_))
            && types.as_struct(ty).is_some()
            && unit.body.operands(inst)[0].is_const();
        (unit.effects(inst).can_move() || loads_resource).then_some(())?;
        unit.body.operands(inst).iter().try_for_each(|&operand| self.take(unit, operand, depth - 1))?;
        self.remade.push(inst);
        Some(())
    }
}

/// Whether this code can be a function.
pub(super) fn can_outline(unit: &FunctionUnit<'_>, code: &[Inst]) -> bool {
    Interface::of(unit, code).is_some()
}

/// Whether any function may hold `inst`.
fn can_leave(unit: &FunctionUnit<'_>, inst: Inst) -> bool {
    match (unit.body[inst].op, DxCall::of(unit.cx, unit.body, inst).map(|call| (call.op, call.op.info()))) {
        (_, Some((DxOp::LoadInput, _))) => false,
        (_, Some((_, info))) => match info.effect {
            Effect::ReadsState | Effect::WritesState | Effect::Anything => false,
            Effect::Synchronizes => true,
            _ => info.stages == Stages::ALL || matches!(info.lanes, Lanes::Derivative | Lanes::Quad | Lanes::Wave),
        },
        // High-level operations and markers of lifetimes have to stay with what they are about.
        (Op::Call(callee), _) => {
            !["dx.", "llvm."].iter().any(|prefix| unit.cx.globals[callee].name().starts_with(prefix))
        }
        (op, _) => !matches!(op, Op::Alloca(_)),
    }
}

/// Replaces a region by a call. Its first block has no phis, and only a jump leads there.
pub(super) fn outline(module: &mut ModuleUnit<'_>, func: Func, region: &[Block], suffix: &str) {
    let mut unit = module.function(func);
    let code: Vec<Inst> = region.iter().flat_map(|&block| unit.body.insts(block)).collect();
    let interface = Interface::of(&unit, &code).expect("the region has been checked");
    // Each way out is cut in two: a dead end, which becomes a return, and a block from which the caller goes on.
    let (mut ends, mut exits) = (Vec::new(), Vec::new());
    for &source in region {
        let mut targets: Vec<Block> = unit.body.successors(source).filter(|target| !region.contains(target)).collect();
        targets.sort_unstable();
        targets.dedup();
        for target in targets {
            let exit = unit.body.split_edge(source, target);
            let end = unit.body.split_edge(source, exit);
            unit.body.rewrite(unit.body.terminator(end), InstData::new(Op::Unreachable, Type::VOID), &[]);
            exits.push(exit);
            ends.push(end);
        }
    }
    let (callee, body) = write_function(&mut unit, region, &ends, &interface, suffix);

    let site = unit.body.insert_block_after(region[0]);
    let FunctionUnit { cx, body: caller, facts, .. } = unit;
    let location = code.iter().find_map(|&inst| caller.location(inst));
    let mut build = Builder { location, ..Builder::at_end(cx, caller, site) };
    let slots: Vec<Value> = interface.outputs.iter().map(|&output| build.alloca(build.body[output].ty)).collect();
    let way = build.call(callee, &[&interface.inputs[..], &slots].concat());
    for (&output, slot) in interface.outputs.iter().zip(slots) {
        let value = build.load(slot);
        let outside: Vec<Use> =
            build.body.uses(output).filter(|site| !region.contains(&build.body.block_of(site.user))).collect();
        outside.into_iter().for_each(|Use { user, index }| build.body.set_operand(user, index, value));
    }
    let cases: Vec<(Value, Block)> = exits.iter().zip(0..).map(|(&exit, number)| (build.u32(number), exit)).collect();
    match cases[..] {
        [(_, only)] => build.br(only),
        _ => build.switch(way, exits[0], &cases[1..]),
    }
    let (end, mut suspects) = (Cursor::Before(caller.terminator(site)), interface.remade);
    region.iter().for_each(|&block| evict_debug_records(caller, block, end));
    caller.replace_uses(region[0].into(), site.into());
    remove_blocks(caller, &[region, &ends].concat());
    remove_dead(cx, facts, caller, &mut suspects);
    let before = caller.sole_predecessor(site).expect("one edge leads to the region");
    caller.merge_blocks(before, site);
    if let [only] = exits[..] {
        caller.merge_blocks(before, only);
    }
    module.shader.module.bodies.insert(callee, body);
}

fn write_function(
    unit: &mut FunctionUnit<'_>,
    region: &[Block],
    exits: &[Block],
    interface: &Interface,
    suffix: &str,
) -> (Func, Body) {
    let dominators = unit.analyses.dominators(unit.body);
    let (cx, source) = (&mut *unit.cx, &*unit.body);
    let mut params: Vec<Type> = interface.inputs.iter().map(|&input| cx.type_of(source, input)).collect();
    params.extend(interface.outputs.iter().map(|&output| cx.types.pointer(source[output].ty, spaces::THREAD)));
    let signature = cx.types.function(if exits.len() > 1 { Type::I32 } else { Type::VOID }, &params);
    // Not the suffix that a taken name would get, which depends on whether debug intrinsics are declared.
    let mut names = (1..).map(|number| format!("{}.{suffix}{number}", cx.globals[unit.func].name()));
    let name = names.find(|name| cx.globals.function_named(name).is_none()).unwrap_or_default();
    let mut function = Function::new(&name, signature);
    // These say how floats and helper lanes behave.
    let modes = cx.attributes[cx.globals[unit.func].attributes]
        .iter()
        .filter(|(_, attribute)| matches!(attribute, Attribute::String(..)));
    let modes: Vec<_> = modes.cloned().collect();
    (function.symbol.linkage, function.attributes) = (Linkage::Internal, cx.attributes.intern(modes));

    let (mut body, mut cloner) = (Body::new(&params), Cloner::default());
    let parameter =
        |value: Value| interface.inputs.iter().position(|&input| input == value).map(|position| body.arg(position));
    cloner.set_arguments(&source.args().map(|arg| parameter(arg.into()).unwrap_or(arg.into())).collect::<Vec<_>>());
    for (position, input) in interface.inputs.iter().enumerate() {
        input.as_inst().inspect(|&inst| cloner.set(inst, body.arg(position)));
    }
    let entry = body.append_block();
    let mut build = Builder::at_end(cx, &mut body, entry);
    interface.remade.iter().for_each(|&inst| _ = cloner.clone_inst(Some(source), inst, &mut build));
    cloner.keep_branches(true);
    cloner.clone_region(Some(source), &[region, exits].concat(), &mut build);
    for (&exit, number) in exits.iter().zip(0..) {
        let way_out = cloner.block(exit).expect("each branch is copied");
        build.body.remove(build.body.terminator(way_out));
        build.move_to_end(way_out);
        for (position, &output) in (interface.inputs.len()..).zip(&interface.outputs) {
            let is_set = dominators.dominates(source.block_of(output), exit);
            let value = if is_set { cloner.get(output.into()) } else { build.cx.zero(source[output].ty).into() };
            build.store(build.body.arg(position), value);
        }
        let result = (exits.len() > 1).then(|| build.u32(number));
        build.ret(result);
    }
    body.strip_debug_info();
    (cx.add_function(function), body)
}
