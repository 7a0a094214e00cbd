//! Outlining: a region of code becomes a function of its own.
//!
//! Numbers go in as arguments and come out through pointers, and the result says which way out was taken. DXIL cannot
//! pass a handle, so the new function makes its own. What only an entry point may do keeps a region where it is.
//! The lanes that make the call are those that entered the region. The new function has no debug information.

use dxil_analysis::{FunctionUnit, ModuleUnit};
use dxil_ir::{
    Attribute, Block, Body, Builder, Cloner, Cursor, Emit, Func, Function, Inst, InstData, Linkage, Op, Type, Use,
    Value,
};
use dxil_shader::{DxCall, DxOp, Effect, Lanes, Stages, spaces};

use rustc_hash::FxHashSet;

use crate::edit::{
    distinct, evict_debug_records, insts_of, is_selectable, remove_blocks, remove_dead, replace_some_uses,
};

/// How many instructions deep a handle or address may be made again.
const DEPTH: u32 = 6;

/// What passes between some code and the rest of its function.
#[derive(Default)]
struct Interface {
    inputs: Vec<Value>,
    /// The handles and addresses from outside, operands first.
    remade: Vec<Inst>,
    outputs: Vec<Inst>,
    /// The inputs, and what is remade.
    taken: FxHashSet<Value>,
}

impl Interface {
    fn of(unit: &FunctionUnit<'_>, code: &[Inst]) -> Option<Self> {
        let (body, mut interface, inside) = (&*unit.body, Self::default(), FxHashSet::from_iter(code));
        for &inst in code {
            let leaves = body.users(inst).any(|user| !inside.contains(&user));
            let needs_number = leaves || body[inst].op == Op::Phi;
            if !can_leave(unit, inst) || (needs_number && !is_selectable(unit.cx, body[inst].ty)) {
                return None;
            }
            interface.outputs.extend(leaves.then_some(inst));
            for &operand in
                body.operands(inst).iter().filter(|operand| operand.as_inst().is_none_or(|it| !inside.contains(&it)))
            {
                interface.take(unit, operand, DEPTH)?;
            }
        }
        Some(interface)
    }

    fn take(&mut self, unit: &FunctionUnit<'_>, value: Value, depth: u32) -> Option<()> {
        if value.is_const() || value.as_block().is_some() || !self.taken.insert(value) {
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

/// The ways out of a region. Each is cut in two.
#[derive(Default)]
struct Exits {
    /// The dead ends, which become returns.
    ends: Vec<Block>,
    /// The blocks from which the caller goes on.
    landings: Vec<Block>,
}

impl Exits {
    fn cut(body: &mut Body, region: &[Block]) -> Self {
        let (mut exits, inside) = (Self::default(), FxHashSet::from_iter(region));
        for &source in region {
            for target in distinct(body.successors(source).filter(|target| !inside.contains(target))) {
                let landing = body.split_edge(source, target);
                let end = body.split_edge(source, landing);
                body.rewrite(body.terminator(end), InstData::new(Op::Unreachable, Type::VOID), &[]);
                exits.landings.push(landing);
                exits.ends.push(end);
            }
        }
        exits
    }
}

/// Takes regions out of one function.
pub(super) struct Outliner {
    func: Func,
    /// What the names of the new functions say that they were.
    suffix: &'static str,
    numbers: std::ops::RangeFrom<u32>,
    cloner: Cloner,
}

impl Outliner {
    pub fn new(func: Func, suffix: &'static str) -> Self {
        Self { func, suffix, numbers: 1.., cloner: Cloner::default() }
    }

    /// Replaces a region by a call. Its first block has no phis, and only a jump leads there.
    pub fn outline(&mut self, module: &mut ModuleUnit<'_>, region: &[Block]) {
        let mut unit = module.function(self.func);
        let code: Vec<Inst> = insts_of(unit.body, region).collect();
        let interface = Interface::of(&unit, &code).expect("the region has been checked");
        let exits = Exits::cut(unit.body, region);
        // The debug records stay with the caller.
        let site = unit.body.insert_block_after(region[0]);
        region.iter().for_each(|&block| evict_debug_records(unit.body, block, Cursor::End(site)));
        let callee = self.declare(&mut unit, &interface, &exits);
        let body = self.write_body(&mut unit, callee, region, &interface, &exits);
        replace_by_call(&mut unit, site, callee, region, interface, &exits);
        module.shader.module.bodies.insert(callee, body);
    }

    fn declare(
        &mut self,
        FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>,
        interface: &Interface,
        exits: &Exits,
    ) -> Func {
        let mut params: Vec<Type> = interface.inputs.iter().map(|&input| cx.type_of(body, input)).collect();
        params.extend(interface.outputs.iter().map(|&output| cx.types.pointer(body[output].ty, spaces::THREAD)));
        let signature = cx.types.function(if exits.ends.len() > 1 { Type::I32 } else { Type::VOID }, &params);
        // Not the suffix that a taken name would get, which depends on whether debug intrinsics are declared.
        let (caller, suffix) = (&cx.globals[self.func], self.suffix);
        let mut names = self.numbers.by_ref().map(|number| format!("{}.{suffix}{number}", caller.name()));
        let name = names.find(|name| cx.globals.function_named(name).is_none()).expect("the numbers never end");
        // These say how floats and helper lanes behave.
        let modes = cx.attributes[caller.attributes].iter().filter(|(_, it)| matches!(it, Attribute::String(..)));
        let (modes, mut function) = (modes.cloned().collect::<Vec<_>>(), Function::new(&name, signature));
        (function.symbol.linkage, function.attributes) = (Linkage::Internal, cx.attributes.intern(modes));
        cx.add_function(function)
    }

    fn write_body(
        &mut self,
        unit: &mut FunctionUnit<'_>,
        callee: Func,
        region: &[Block],
        Interface { inputs, remade, outputs, .. }: &Interface,
        Exits { ends, .. }: &Exits,
    ) -> Body {
        let (cx, source, cloner) = (&mut *unit.cx, &*unit.body, &mut self.cloner);
        let mut body = Body::new(cx.signature(callee).1);
        let mut arguments: Vec<Value> = source.args().map(Value::from).collect();
        for (input, parameter) in inputs.iter().zip(body.args()) {
            input.as_arg().inspect(|arg| arguments[arg.index()] = parameter.into());
            input.as_inst().inspect(|&inst| cloner.set(inst, parameter.into()));
        }
        cloner.set_arguments(&arguments);
        cloner.keep_branches(true);
        let entry = body.append_block();
        let mut build = Builder::at_end(cx, &mut body, entry);
        remade.iter().for_each(|&inst| _ = cloner.clone_inst(Some(source), inst, &mut build));
        cloner.clone_region(Some(source), &[region, ends].concat(), &mut build);

        // Stored where it is computed, since a store at each way out could square the code.
        let copy = |block| cloner.block(block).expect("all is copied");
        for (position, &output) in (inputs.len()..).zip(outputs) {
            let (pointer, block) = (build.body.arg(position), copy(source.block_of(output)));
            if ends.len() > 1 && block != entry {
                // The caller loads it whichever way was taken.
                let zero = build.cx.zero(source[output].ty).into();
                build.cursor = build.body.start_of(entry);
                build.store(pointer, zero);
            }
            build.cursor = Cursor::Before(build.body.terminator(block));
            build.store(pointer, cloner.get(output.into()));
        }
        for (&end, number) in ends.iter().zip(0..) {
            build.body.remove(build.body.terminator(copy(end)));
            build.move_to_end(copy(end));
            let result = (ends.len() > 1).then(|| build.u32(number));
            build.ret(result);
        }
        body.strip_debug_info();
        body
    }
}

/// Makes the call in `site`, a new block that holds only debug records.
fn replace_by_call(
    FunctionUnit { cx, body, facts, .. }: &mut FunctionUnit<'_>,
    site: Block,
    callee: Func,
    region: &[Block],
    Interface { inputs, mut remade, outputs, .. }: Interface,
    Exits { ends, landings }: &Exits,
) {
    let (cursor, inside) = (body.start_of(site), FxHashSet::from_iter(region));
    let location = insts_of(body, region).find_map(|inst| body.location(inst));
    let mut build = Builder { cx, body, cursor, location };
    let slots: Vec<Value> = outputs.iter().map(|&output| build.alloca(build.body[output].ty)).collect();
    let way = build.call(callee, &[&inputs[..], &slots].concat());
    for (output, slot) in outputs.into_iter().zip(slots) {
        let is_after = |body: &Body, Use { user, .. }| !inside.contains(&body.block_of(user));
        let value = build.load(slot);
        replace_some_uses(build.body, output.into(), value, is_after);
    }
    build.move_to_end(site);
    let cases: Vec<(Value, Block)> = landings.iter().zip(0..).map(|(&to, number)| (build.u32(number), to)).collect();
    match cases[..] {
        [(_, only)] => build.br(only),
        _ => build.switch(way, landings[0], &cases[1..]),
    }

    body.replace_uses(region[0].into(), site.into());
    remove_blocks(body, &[region, ends].concat());
    remove_dead(cx, facts, body, &mut remade);
    let before = body.sole_predecessor(site).expect("one edge leads to the region");
    body.merge_blocks(before, site);
    if let [only] = landings[..] {
        body.merge_blocks(before, only);
    }
}
