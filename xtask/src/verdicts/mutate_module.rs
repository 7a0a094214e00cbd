//! One random change to a module. Types are kept, so that it can still be written as bitcode.

use dxil::ir::metadata::{MetaKind, Node};
use dxil::ir::{
    Attribute, AttributeKind, AttributeSlot, BinaryOp, Body, CastOp, ConstKind, Context, Flags, Inst, InstData,
    Linkage, Meta, Module, Op, Predicate, Type, Value,
};
use dxil::shader::{DxCall, DxOp};
use fastrand::Rng;

/// Makes a change and describes it, unless the one that it drew does not apply.
pub fn mutate(module: &mut Module, random: &mut Rng) -> Option<String> {
    match random.u8(..20) {
        0..=6 => metadata(&mut module.cx, random),
        7 => shader_flag(&mut module.cx, random),
        8 => symbol(&mut module.cx, random),
        kind => {
            let func = random.choice(module.bodies.iter().map(|(func, _)| func).collect::<Vec<_>>())?;
            let (cx, body) = (&mut module.cx, &mut module.bodies[func]);
            let inst = pick_instruction(cx, body, random)?;
            let what = DxCall::of(cx, body, inst).map_or(body[inst].op.name(), |call| call.op.info().name);
            let change = match kind {
                9..=14 => operand(cx, body, inst, random),
                15 | 16 => operation(cx, body, inst, random),
                17 => removal(cx, body, inst),
                _ => decoration(cx, body, inst, random),
            };
            Some(format!("{what}: {}", change?))
        }
    }
}

/// Each kind of instruction is as likely as any other, or arithmetic would get nearly all changes.
fn pick_instruction(cx: &Context, body: &Body, random: &mut Rng) -> Option<Inst> {
    let kind = |inst| (body[inst].op.name(), DxCall::of(cx, body, inst).map(|call| call.op.info().class));
    let kinds: std::collections::BTreeSet<_> = body.all_insts().map(kind).collect();
    let wanted = random.choice(kinds)?;
    random.choice(body.all_insts().filter(|&inst| kind(inst) == wanted).collect::<Vec<_>>())
}

/// A number near `old`, near a limit, or small.
fn number(old: u64, random: &mut Rng) -> u64 {
    match random.u8(..8) {
        0 => old.wrapping_add(1),
        1 => old.wrapping_sub(1),
        2 => old ^ 1 << random.u8(..18),
        3 => (1_u64 << random.u8(..17)) + random.u64(..2),
        4 => [0, u64::MAX][random.usize(..2)],
        5 => random.u64(..36),
        _ => random.u64(..9),
    }
}

fn constant_like(cx: &mut Context, ty: Type, old: Value, random: &mut Rng) -> Value {
    if cx.types.is_float(ty) {
        return cx.float(ty, [0.0, 1.0, -17.0, 16.0, f64::INFINITY, f64::NAN][random.usize(..6)]).into();
    }
    if cx.types.int_width(ty).is_some() {
        return cx.scalar(ty, number(cx.bits(old).unwrap_or(0), random)).into();
    }
    let Some(ConstKind::Aggregate(members)) = cx.const_kind(old) else { return cx.zero(ty).into() };
    let (mut members, position) = (members.to_vec(), random.usize(..members.len()));
    let member = constant_like(cx, cx.constants.ty(members[position]), members[position].into(), random);
    members[position] = member.as_const().unwrap_or(members[position]);
    cx.aggregate(ty, &members).into()
}

fn operand(cx: &mut Context, body: &mut Body, inst: Inst, random: &mut Rng) -> Option<String> {
    let first = usize::from(DxCall::of(cx, body, inst).is_some());
    let position = random.choice(first..body.operands(inst).len())?;
    let old = body.operands(inst)[position];
    let ty = cx.type_of(body, old);
    let must_be_constant = body[inst].op == Op::Switch && position > 0 || matches!(body[inst].op, Op::Alloca(_));
    let (new, what) = match random.u8(..5) {
        _ if ty == Type::LABEL => (random.choice(body.blocks().collect::<Vec<_>>())?.into(), "another block"),
        0 if !must_be_constant => (cx.undef(ty).into(), "undef"),
        1 | 2 if !must_be_constant => {
            // Mostly one that is listed earlier, which is likely to dominate.
            let is_any = random.u8(..8) == 0;
            let others = body.all_insts().take_while(|&other| is_any || other != inst).filter(|&it| body[it].ty == ty);
            (random.choice(others.collect::<Vec<_>>())?.into(), "another value")
        }
        _ => (constant_like(cx, ty, old, random), "a constant"),
    };
    body.set_operand(inst, position, new);
    Some(format!("operand {position} becomes {what}"))
}

fn operation(cx: &mut Context, body: &mut Body, inst: Inst, random: &mut Rng) -> Option<String> {
    if let Some(call) = DxCall::of(cx, body, inst) {
        let twins = DxOp::ALL.iter().filter(|op| op.info().class == call.op.info().class && **op != call.op);
        let twin = random.choice(twins.collect::<Vec<_>>()).filter(|_| random.u8(..4) != 0);
        let opcode = twin.map_or_else(|| random.u32(..320), |twin| twin.info().opcode);
        body.set_operand(inst, 0, cx.u32(opcode).into());
        return Some(format!("the opcode becomes {opcode}"));
    }
    let op = match body[inst].op {
        Op::Binary(old) => Op::Binary(*random.choice(BinaryOp::ALL).filter(|new| new.is_float() == old.is_float())?),
        Op::Compare(old) => Op::Compare(*random.choice(Predicate::ALL).filter(|new| new.is_float() == old.is_float())?),
        Op::Cast(_) => Op::Cast(*random.choice(CastOp::ALL)?),
        Op::Ret | Op::Br => {
            body.rewrite(inst, InstData::new(Op::Unreachable, Type::VOID), &[]);
            return Some("it becomes unreachable".into());
        }
        _ => return None,
    };
    body.set_data(inst, InstData { op, flags: Flags::empty(), ..body[inst] });
    Some(format!("it becomes {op:?}"))
}

fn removal(cx: &mut Context, body: &mut Body, inst: Inst) -> Option<String> {
    match body[inst] {
        InstData { op, .. } if op.is_terminator() => return None,
        InstData { ty: Type::VOID, .. } => body.remove(inst),
        InstData { ty, .. } => body.replace(inst, cx.zero(ty).into()),
    }
    Some("it is removed".into())
}

/// Flags and attachments.
fn decoration(cx: &mut Context, body: &mut Body, inst: Inst, random: &mut Rng) -> Option<String> {
    const NAMES: [&str; 8] =
        ["dx.precise", "dx.nonuniform", "dx.controlflow.hints", "llvm.loop", "tbaa", "range", "noalias", "prof"];

    let mut data = body[inst];
    let flags = match data.op {
        Op::Binary(op) => op.possible_flags(),
        Op::Gep => Flags::IN_BOUNDS,
        Op::Load(_) | Op::Store(_) => Flags::VOLATILE,
        Op::Call(_) => Flags::TAIL,
        _ => Flags::empty(),
    };
    let change = if !flags.is_empty() && random.u8(..3) == 0 {
        data.flags ^= flags;
        "its flags are flipped".to_owned()
    } else {
        let (name, node) = (*random.choice(&NAMES)?, cx.metadata.reserve());
        let (count, refers_to_itself) = (random.usize(1..5), random.bool());
        let mut operands: Vec<_> = (0..count).map(|_| Some(integer(cx, Type::I32, random.u64(..6)))).collect();
        operands[0] = if refers_to_itself { Some(node) } else { operands[0] };
        cx.metadata.define(node, MetaKind::Node(Node { distinct: true, ..Node::tuple(&operands) }));
        let kind = cx.metadata.attachment_kind(name);
        data.extras = cx.extras.with_attachment(data.extras, kind, Some(node));
        format!("it gets !{name}")
    };
    body.set_data(inst, data);
    Some(change)
}

fn integer(cx: &mut Context, ty: Type, bits: u64) -> Meta {
    let constant = cx.scalar(ty, bits);
    cx.metadata.value(constant)
}

fn replace_tuple(cx: &mut Context, node: Meta, operands: &[Option<Meta>]) -> Option<()> {
    let distinct = cx.metadata.as_node(node)?.distinct;
    cx.metadata.define(node, MetaKind::Node(Node { distinct, ..Node::tuple(operands) }));
    Some(())
}

fn metadata(cx: &mut Context, random: &mut Rng) -> Option<String> {
    let tuples = cx.metadata.all().filter_map(|node| Some((node, cx.metadata.as_tuple(node)?.len())));
    let slots = tuples.flat_map(|(node, len)| (0..len).map(move |position| (node, position)));
    let (node, position) = random.choice(slots.collect::<Vec<_>>())?;
    let mut operands = cx.metadata.as_tuple(node)?.to_vec();
    let (old, len) = (operands[position].and_then(|old| cx.metadata.as_const(old)), operands.len());
    let change = match (random.u8(..16), old) {
        (0, _) => {
            operands.remove(position);
            "is removed".to_owned()
        }
        (1, _) => {
            operands.insert(position, operands[position]);
            "is repeated".to_owned()
        }
        (2, _) => {
            operands[position] = None;
            "becomes null".to_owned()
        }
        (3, _) => {
            operands[position] = random.choice(cx.metadata.all());
            "becomes other metadata".to_owned()
        }
        (_, Some(old)) => {
            let new = constant_like(cx, cx.constants.ty(old), old.into(), random).as_const()?;
            operands[position] = Some(cx.metadata.value(new));
            format!("goes from {:?} to {:?}", cx.signed(old), cx.signed(new))
        }
        _ => return None,
    };
    replace_tuple(cx, node, &operands)?;
    Some(format!("operand {position} of a node of {len} {change}"))
}

fn shader_flag(cx: &mut Context, random: &mut Rng) -> Option<String> {
    let entry = *cx.metadata.named("dx.entryPoints")?.first()?;
    let mut operands = cx.metadata.as_tuple(entry)?.to_vec();
    let mut properties = operands.pop()?.and_then(|list| cx.metadata.as_tuple(list)).unwrap_or_default().to_vec();
    let tag = Some(integer(cx, Type::I32, 0));
    if properties.first() != Some(&tag) {
        properties.splice(..0, [tag, Some(integer(cx, Type::I64, 0))]);
    }
    let (old, bit) = (cx.bits(cx.metadata.as_const(properties[1]?)?)?, random.u8(..43));
    properties[1] = Some(integer(cx, Type::I64, old ^ 1 << bit));
    operands.push(Some(cx.metadata.tuple(&properties)));
    replace_tuple(cx, entry, &operands)?;
    Some(format!("shader flag {bit} is flipped"))
}

fn symbol(cx: &mut Context, random: &mut Rng) -> Option<String> {
    let func = random.choice(cx.globals.functions().collect::<Vec<_>>())?;
    let name = cx.globals[func].name().escape_debug().to_string();
    let linkage = *random.choice(&[Linkage::External, Linkage::Internal, Linkage::Private, Linkage::WeakOdr])?;
    match random.u8(..6) {
        0 => {
            let renamed = format!("{}x", cx.globals[func].name());
            cx.globals.rename_function(func, &renamed);
            Some(format!("@{name} is renamed"))
        }
        1 => {
            cx.globals[func].symbol.linkage = linkage;
            Some(format!("@{name} becomes {linkage}"))
        }
        2 | 3 => {
            let kinds =
                [AttributeKind::ReadNone, AttributeKind::NoReturn, AttributeKind::NoCapture, AttributeKind::Cold];
            let attribute = match random.choice(["fp32-denorm-mode", "other", ""])? {
                "" => Attribute::Flag(random.choice(kinds)?),
                key => Attribute::String(key.into(), random.choice(["ftz", "other"])?.into()),
            };
            let change = format!("@{name} gets {attribute:?}");
            let others =
                cx.attributes[cx.globals[func].attributes].iter().filter(|it| !matches!(it.1, Attribute::String(..)));
            let entries: Vec<_> = others.cloned().chain([(AttributeSlot::Function, attribute)]).collect();
            cx.globals[func].attributes = cx.attributes.intern(entries);
            Some(change)
        }
        _ => {
            let variable = random.choice(cx.globals.variables().collect::<Vec<_>>())?;
            let variable = &mut cx.globals[variable];
            (variable.symbol.linkage, variable.constant) = (linkage, random.bool());
            Some(format!("a variable becomes {linkage}"))
        }
    }
}
