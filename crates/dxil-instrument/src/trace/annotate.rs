//! Numbers for instructions, and registers for values and local memory, as metadata that debuggers read.
//!
//! ```text
//! %a = alloca [2 x [3 x float]]       ; !pix-alloca-reg {1, 0, 6}                 registers 0 to 5
//! %n = mul i32 %i, 3                  ; !pix-dxil-inst-num {3, 8}, !pix-dxil-reg {0, 7}    added: the flat index
//! store float 1.0, float* %a.i.0      ; !pix-alloca-reg-write {2, {1, 0, 6}, 2, 8}    instruction 8 says where
//! ```

use std::fmt::Write;

use dxil_analysis::{Group, Pass, PassOption, Run};
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{
    AttachmentKind, BinaryOp, Body, Builder, CastOp, Const, Context, Emit, Inst, InstData, Meta, Op, Type, Value,
};
use dxil_shader::{Phase, Shader, Version};

use super::memory::{FlatIndex, Route, ScalarCounts};
use crate::tool::{EmitTool, Numbering, options};
use crate::{Error, Result};

const START: PassOption = options::int("startInstruction", 0, "The number of the first instruction");

pub(crate) static ANNOTATE: Pass = Pass {
    name: "dxil-annotate-with-virtual-regs",
    group: Group::Instrument,
    summary: "Numbers instructions, values and local memory for a debugger, and prints the ranges",
    options: &[START],
    run: Run::Module(|unit| {
        *unit.report += &annotate(unit.shader, options::within(unit.options, &START, 0..=1 << 30)?)?;
        Ok(true)
    }),
};

// The first operand of each node says what it is.
const VALUE: u32 = 0;
const MEMORY: u32 = 1;
const WRITE: u32 = 2;
const NUMBER: u32 = 3;
// The third of a write says what its fourth is.
const CONSTANT_INDEX: u32 = 1;
const INDEX_INSTRUCTION: u32 = 2;

/// The registers of an `alloca`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Registers {
    pub base: u32,
    pub count: u32,
}

/// Which of them a store writes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Index<Instruction> {
    Constant(u32),
    ResultOf(Instruction),
}

/// The names under which annotations are attached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Annotations {
    number: AttachmentKind,
    value: AttachmentKind,
    memory: AttachmentKind,
    write: AttachmentKind,
}

impl Annotations {
    pub fn new(cx: &mut Context) -> Self {
        let names = [Numbering::ATTACHMENT, "pix-dxil-reg", "pix-alloca-reg", "pix-alloca-reg-write"];
        let [number, value, memory, write] = names.map(|name| cx.metadata.attachment_kind(name));
        Self { number, value, memory, write }
    }

    /// The register of a result; of a vector, that of its first lane.
    pub fn register(self, cx: &Context, data: InstData) -> Option<u32> {
        number_in(cx, cx.extras.attachment(data.extras, self.value)?, 1)
    }

    pub fn memory(self, cx: &Context, data: InstData) -> Option<Registers> {
        registers_in(cx, cx.extras.attachment(data.extras, self.memory)?)
    }

    pub fn write(self, cx: &Context, data: InstData) -> Option<(Registers, Index<u32>)> {
        let node = cx.extras.attachment(data.extras, self.write)?;
        let index = if number_in(cx, node, 2)? == CONSTANT_INDEX { Index::Constant } else { Index::ResultOf };
        Some((registers_in(cx, (*cx.metadata.as_tuple(node)?.get(1)?)?)?, index(number_in(cx, node, 3)?)))
    }
}

fn number_in(cx: &Context, node: Meta, position: usize) -> Option<u32> {
    Some(cx.bits(cx.metadata.as_const((*cx.metadata.as_tuple(node)?.get(position)?)?)?)? as u32)
}

fn registers_in(cx: &Context, node: Meta) -> Option<Registers> {
    Some(Registers { base: number_in(cx, node, 1)?, count: number_in(cx, node, 2)? })
}

/// Annotates every function, and gives the report.
pub(super) fn annotate(Shader { module, facts }: &mut Shader, first: u32) -> Result<String> {
    if facts.phase != Phase::Dxil {
        return Err(Error::HighLevel);
    }
    if !facts.validator.at_least(1, 4) {
        facts.validator = Version::new(1, 4);
    }
    let (counts, cx) = (&ScalarCounts::of(&module.cx.types), &mut module.cx);
    let writes: Vec<_> = module.bodies.iter_mut().map(|(_, body)| expose_writes(cx, body, counts)).collect();
    let numbering = Numbering::assign(module, first);

    let cx = &mut module.cx;
    let mut annotator = Annotator { kinds: Annotations::new(cx), counts, integers: Vec::new(), next_register: 0 };
    let (mut report, mut end) = (String::new(), first);
    for ((func, body), writes) in module.bodies.iter_mut().zip(&writes) {
        let start = end;
        end += annotator.function(cx, body, writes, |inst| numbering.get(func, inst))?;
        let name = cx.globals[func].name();
        let entry = facts.entry_points.iter().find(|entry| entry.function == Some(func));
        let (name, stage) = (name.strip_prefix("\u{1}?").unwrap_or(name), entry.map_or(facts.stage, |it| it.stage));
        _ = writeln!(report, "InstructionRange: {start} {end} {name} {stage}");
    }
    let library = if facts.is_library() { "\nIsLibrary\n" } else { "" };
    Ok(format!("{report}{library}\nInstructionCount:{end}\n"))
}

/// For each store to an `alloca`: that, and the scalar in it.
type Writes = SecondaryMap<Inst, Option<(Inst, Index<Inst>)>>;

/// Rewrites the stores to local memory until each is of one scalar, whose value and index are constants or results.
fn expose_writes(cx: &mut Context, body: &mut Body, counts: &ScalarCounts) -> Writes {
    let mut writes = Writes::new();
    let mut stores: Vec<Inst> = body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Store(_))).collect();
    while let Some(store) = stores.pop() {
        let (pointer, value) = (body.operands(store)[0], body.operands(store)[1]);
        let route = Route::to(cx, body, pointer);
        let Some(alloca) = route.base.as_inst().filter(|&base| has_registers(cx, body, counts, base)) else { continue };
        let Some(flat) = route.flatten(cx, body, counts) else { continue };
        let mut build = Builder::before(cx, body, store);
        let ty = build.type_of(value);
        if build.cx.types.scalar(ty).is_none() {
            stores.extend(split_store(&mut build, store, ty));
            continue;
        }
        if value.as_arg().is_some() {
            let copy = copy(&mut build, value);
            build.body.set_operand(store, 1, copy.into());
        }
        writes[store] = Some((alloca, index_of(&mut build, &flat)));
    }
    writes
}

fn has_registers(cx: &Context, body: &Body, counts: &ScalarCounts, inst: Inst) -> bool {
    matches!(body[inst].op, Op::Alloca(_)) && counts.behind(&cx.types, body[inst].ty).is_some()
}

/// Replaces the store of a vector or aggregate by one for each member.
fn split_store(build: &mut Builder<'_>, store: Inst, ty: Type) -> Vec<Inst> {
    let (pointer, value) = (build.body.operands(store)[0], build.body.operands(store)[1]);
    let Some(count) = build.cx.types.member_count(ty).and_then(|count| u16::try_from(count).ok()) else {
        return Vec::new();
    };
    let mut store_member = |member: u16| {
        let index = build.u32(member.into());
        let place = build.member_pointer(pointer, &[index]);
        let part = super::homes::member(build, value, member);
        build.insert(InstData::new(Op::Store(Default::default()), Type::VOID), &[place, part])
    };
    let stores = (0..count).map(&mut store_member).collect();
    build.body.remove(store);
    stores
}

fn index_of(build: &mut Builder<'_>, flat: &FlatIndex) -> Index<Inst> {
    let mut sum = None;
    for &(index, stride) in &flat.terms {
        let index = match build.type_of(index) {
            Type::I32 => index,
            Type::I64 => build.cast(CastOp::Trunc, index, Type::I32),
            _ => build.cast(CastOp::SExt, index, Type::I32),
        };
        let term = if stride == 1 { index } else { build.with_u32(BinaryOp::Mul, index, stride) };
        sum = Some(sum.map_or(term, |sum| build.binary(BinaryOp::Add, sum, term)));
    }
    sum.map_or(Index::Constant(flat.constant), |sum| {
        let index = build.add_u32(sum, flat.constant);
        Index::ResultOf(index.as_inst().unwrap_or_else(|| copy(build, index)))
    })
}

/// An instruction with the value of an argument, which has no number or register of its own.
fn copy(build: &mut Builder<'_>, value: Value) -> Inst {
    let ty = build.type_of(value);
    build.insert(InstData::new(Op::Select, ty), &[Const::TRUE.into(), value, value])
}

struct Annotator<'a> {
    kinds: Annotations,
    counts: &'a ScalarCounts,
    /// The metadata of small numbers, most of which stand for both an instruction and a register.
    integers: Vec<Option<Meta>>,
    next_register: u32,
}

impl Annotator<'_> {
    /// Gives how many instructions have a number.
    fn function(
        &mut self,
        cx: &mut Context,
        body: &mut Body,
        writes: &Writes,
        number_of: impl Fn(Inst) -> Option<u32>,
    ) -> Result<u32> {
        let (Annotations { number, value, memory, write }, mut numbered) = (self.kinds, 0);
        let insts: Vec<Inst> = body.all_insts_with_debug().collect();
        let mut registers = SecondaryMap::<Inst, Option<Registers>>::with_capacity(body.inst_bound());
        for &inst in &insts {
            let (types, ty) = (&cx.types, body[inst].ty);
            let count = match body[inst].op {
                Op::Alloca(_) => self.counts.behind(types, ty),
                _ => types.scalar(types.lane(ty)).map(|_| types.vector_len(ty).unwrap_or(1)),
            };
            if let Some(count) = count {
                registers[inst] = Some(Registers { base: self.next_register, count });
                let next = self.next_register.checked_add(count);
                self.next_register = next.ok_or_else(|| Error::NoRoom("for a register for each scalar".to_owned()))?;
            }
        }
        for inst in insts {
            let mut extras = cx.extras[body[inst].extras].clone();
            let attachments = &mut extras.attachments;
            attachments.retain(|(kind, _)| ![number, value, memory, write].contains(kind));
            if let Some(own) = number_of(inst) {
                attachments.push((number, self.node(cx, [NUMBER, own])));
                numbered += 1;
            }
            match (body[inst].op, registers[inst], writes[inst]) {
                (Op::Alloca(_), Some(it), _) => attachments.push((memory, self.node(cx, [MEMORY, it.base, it.count]))),
                (_, Some(it), _) => attachments.push((value, self.node(cx, [VALUE, it.base]))),
                (Op::Gep, ..) => {
                    let alias = self.alias(cx, body, inst, &registers);
                    attachments.extend(alias.map(|register| (value, self.node(cx, [VALUE, register]))));
                }
                (_, _, Some((alloca, index))) => {
                    let (how, index) = match index {
                        Index::Constant(index) => (CONSTANT_INDEX, Some(index)),
                        Index::ResultOf(inst) => (INDEX_INSTRUCTION, number_of(inst)),
                    };
                    if let Some((Registers { base, count }, index)) = registers[alloca].zip(index) {
                        let [tag, how, index] = [WRITE, how, index].map(|it| Some(self.integer(cx, it)));
                        let target = Some(self.node(cx, [MEMORY, base, count]));
                        attachments.push((write, cx.metadata.tuple(&[tag, target, how, index])));
                    }
                }
                _ => {}
            }
            body.set_data(inst, InstData { extras: cx.extras.intern(extras), ..body[inst] });
        }
        Ok(numbered)
    }

    /// The register that a `getelementptr` straight into an `alloca` points to.
    fn alias(
        &self,
        cx: &Context,
        body: &Body,
        gep: Inst,
        registers: &SecondaryMap<Inst, Option<Registers>>,
    ) -> Option<u32> {
        let memory = registers[body.operands(gep)[0].as_inst()?]?;
        let flat = Route::to(cx, body, gep.into()).flatten(cx, body, self.counts)?;
        (flat.terms.is_empty() && flat.constant < memory.count).then(|| memory.base + flat.constant)
    }

    fn node<const N: usize>(&mut self, cx: &mut Context, numbers: [u32; N]) -> Meta {
        let operands = numbers.map(|number| Some(self.integer(cx, number)));
        cx.metadata.tuple(&operands)
    }

    fn integer(&mut self, cx: &mut Context, number: u32) -> Meta {
        const CACHED: usize = 1 << 20;

        let mut make = || {
            let constant = cx.u32(number);
            cx.metadata.value(constant)
        };
        let slot = number as usize;
        if slot >= self.integers.len() && slot < CACHED {
            self.integers.resize(slot + 1, None);
        }
        match self.integers.get_mut(slot) {
            Some(cached) => *cached.get_or_insert_with(make),
            None => make(),
        }
    }
}
