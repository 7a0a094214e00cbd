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
use dxil_ir::{AttachmentKind, Body, Context, Inst, InstData, Meta, Op, Types};
use dxil_shader::{Phase, Shader, Version};

use super::memory::{Route, ScalarCounts};
use super::stores::{Writes, expose_writes};
use crate::tool::{Numbering, options};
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

type Allocation = SecondaryMap<Inst, Option<Registers>>;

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
        let registers = self.allocate(&cx.types, body, &insts)?;
        // All stores to an `alloca` share its node.
        let mut memory_nodes = SecondaryMap::<Inst, Option<Meta>>::new();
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
                        let target =
                            Some(*memory_nodes[alloca].get_or_insert_with(|| self.node(cx, [MEMORY, base, count])));
                        attachments.push((write, cx.metadata.tuple(&[tag, target, how, index])));
                    }
                }
                _ => {}
            }
            body.set_data(inst, InstData { extras: cx.extras.intern(extras), ..body[inst] });
        }
        Ok(numbered)
    }

    /// Gives registers to each result and `alloca` that holds numbers.
    fn allocate(&mut self, types: &Types, body: &Body, insts: &[Inst]) -> Result<Allocation> {
        let mut registers = Allocation::with_capacity(body.inst_bound());
        for &inst in insts {
            let InstData { op, ty, .. } = body[inst];
            let count = match op {
                Op::Alloca(_) => self.counts.behind(types, ty),
                _ => types.scalar(types.lane(ty)).map(|_| types.vector_len(ty).unwrap_or(1)),
            };
            if let Some(count) = count {
                registers[inst] = Some(Registers { base: self.next_register, count });
                let next = self.next_register.checked_add(count);
                self.next_register = next.ok_or_else(|| Error::NoRoom("for a register for each scalar".to_owned()))?;
            }
        }
        Ok(registers)
    }

    /// The register that a `getelementptr` straight into an `alloca` points to.
    fn alias(&self, cx: &Context, body: &Body, gep: Inst, registers: &Allocation) -> Option<u32> {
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
