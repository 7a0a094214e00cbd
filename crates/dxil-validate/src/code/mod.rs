//! The rules on instructions, in one walk over each function. The walk also notes what the module's rules ask of code.

mod attachments;
mod buffers;
mod handles;
mod instructions;
mod operations;
mod sequence;
mod stage_io;
mod textures;
mod threads;
mod tracing;

use std::cell::OnceCell;

use dxil_ir::graph::Dominators;
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{Body, Const, ConstKind, Context, Extras, Func, Inst, Op, Value};
use dxil_shader::{DxOp, Stage};

use self::operations::Declarations;
use crate::findings::{Findings, Site};
use crate::subject::Subject;
use crate::{Rule, flow};

/// An operand that is, or is computed from, the address of a variable or function.
pub struct SymbolUse {
    pub func: Func,
    pub inst: Inst,
    pub constant: Const,
}

/// What the code does with an entry point's signatures.
#[derive(Default)]
pub struct EntryUsage {
    /// The columns that it writes of each output.
    pub output_columns: Vec<u32>,
    /// Likewise for each patch constant or primitive attribute.
    pub patch_columns: Vec<u32>,
    pub reads_view_id: bool,
    /// The one of the two coverage operations that it has.
    coverage: Option<DxOp>,
}

/// What the walk has seen.
#[derive(Default)]
pub struct Usage {
    /// For each entry point.
    pub entries: Vec<EntryUsage>,
    pub symbols: Vec<SymbolUse>,
    pub called: EntitySet<Func>,
    /// Each function's calls of functions with code.
    pub calls: SecondaryMap<Func, Vec<(Func, Inst)>>,
    pub control_point_reads: Vec<(Func, Inst)>,
    /// Whether each UAV's counter goes up, by the UAV's position.
    counter_rises: foldhash::HashMap<u32, bool>,
}

/// What makes a constant worth a closer look as an operand. Most have none of it.
#[derive(Clone, Copy, Default, PartialEq)]
struct Marks {
    is_undefined: bool,
    has_symbol: bool,
    /// It is an expression with an undefined operand.
    reads_undefined: bool,
    is_odd_integer: bool,
}

fn mark_constants(subject: &Subject<'_>) -> Vec<Marks> {
    let constants = &subject.cx.constants;
    let mut marks: Vec<Marks> = Vec::with_capacity(constants.all().len());
    for constant in constants.all() {
        let (kind, ty) = (&constants[constant], constants.ty(constant));
        let mut operands = kind.operands().iter().map(|operand| marks[operand.index()]);
        marks.push(Marks {
            is_undefined: matches!(kind, ConstKind::Undef),
            has_symbol: matches!(kind, ConstKind::Global(_) | ConstKind::Function(_))
                || operands.clone().any(|operand| operand.has_symbol),
            reads_undefined: matches!(kind, ConstKind::Expr(_)) && operands.any(|operand| operand.is_undefined),
            is_odd_integer: subject.types.has_odd_integers(ty) && subject.cx.types.int_width(ty).is_some(),
        });
    }
    marks
}

pub fn check(subject: &Subject<'_>, findings: &mut Findings) -> Usage {
    let entries = subject.facts.entry_points.iter().map(|entry| EntryUsage {
        output_columns: vec![0; entry.signatures.output.len()],
        patch_columns: vec![0; entry.signatures.patch_constant.len()],
        ..EntryUsage::default()
    });
    let mut usage = Usage { entries: entries.collect(), ..Usage::default() };
    let (marks, mut declarations) = (mark_constants(subject), Declarations::new(subject));
    let mut results = subject.cx.globals.functions().map(|func| subject.cx.signature(func).0);
    let has_odd_results = results.any(|ty| subject.types.has_odd_integers(ty));
    for (func, body) in subject.module.bodies.iter() {
        Walk {
            subject,
            cx: subject.cx,
            marks: &marks,
            declarations: &mut declarations,
            usage: &mut usage,
            findings,
            func,
            body,
            stage: subject.stage_of(func),
            has_odd_inputs: has_odd_results
                || body.args().any(|arg| subject.types.has_odd_integers(body.arg_type(arg))),
            dominators: OnceCell::new(),
            sequenced: Vec::new(),
        }
        .run();
    }
    usage
}

/// The walk over one function. Its findings are filed under the present instruction.
struct Walk<'a, 'm> {
    subject: &'a Subject<'a>,
    cx: &'a Context,
    marks: &'a [Marks],
    declarations: &'m mut Declarations,
    usage: &'m mut Usage,
    findings: &'m mut Findings,
    func: Func,
    body: &'a Body,
    stage: Stage,
    /// Whether a parameter or a call's result may be an integer that code cannot compute with.
    has_odd_inputs: bool,
    dominators: OnceCell<Dominators>,
    /// The operations whose number or order matters, as they are listed.
    sequenced: Vec<(DxOp, Inst)>,
}

impl Walk<'_, '_> {
    fn run(mut self) {
        let body = self.body;
        let (mut passed, mut may_loop) = (EntitySet::with_capacity(body.block_bound()), false);
        for block in body.blocks() {
            passed.insert(block);
            may_loop |= body.successors(block).any(|target| passed.contains(target));
            for inst in body.insts_with_debug(block) {
                let data = &body[inst];
                if self.is_plain_arithmetic(data, body.operands(inst)) {
                    continue;
                }
                self.findings.at(Site::Inst(self.func, inst));
                if data.extras != Extras::NONE {
                    self.check_attachments(inst);
                }
                match data.op {
                    Op::Call(callee) | Op::Debug(_, callee) => self.check_call(inst, callee),
                    _ => self.check_instruction(inst),
                }
            }
        }
        if may_loop {
            flow::check_loops(self.func, body, self.dominators.get_or_init(|| Dominators::new(body)), self.findings);
        }
        self.check_sequence();
    }

    #[inline]
    fn marks(&self, value: Value) -> Marks {
        value.as_const().map_or(Marks::default(), |constant| self.marks[constant.index()])
    }

    #[inline]
    fn is_remarkable(&self, value: Value) -> bool {
        self.marks(value) != Marks::default()
    }

    #[inline]
    fn is_undefined(&self, value: Value) -> bool {
        self.marks(value).is_undefined
    }

    #[inline]
    fn note_symbol(&mut self, inst: Inst, operand: Value) {
        if let Some(constant) = operand.as_const().filter(|_| self.marks(operand).has_symbol) {
            self.usage.symbols.push(SymbolUse { func: self.func, inst, constant });
        }
    }

    #[inline]
    fn require(&mut self, holds: bool, rule: Rule) {
        self.findings.require(holds, rule);
    }

    #[inline]
    fn passes(&mut self, holds: bool, rule: Rule) -> bool {
        self.findings.passes_of(holds, rule, "")
    }

    /// Requires that an operand is given exactly if it is needed.
    #[inline]
    fn require_given(&mut self, value: Value, is_needed: bool, if_missing: Rule, if_surplus: Rule) {
        self.require(self.is_undefined(value) != is_needed, if is_needed { if_missing } else { if_surplus });
    }

    /// The value of an argument that has to be a constant.
    #[inline]
    fn constant(&mut self, value: Value, what: &str) -> Option<u64> {
        let bits = self.cx.bits(value);
        self.findings.require_of(bits.is_some(), Rule::InstrOpConst, what);
        bits
    }

    /// Requires that an argument is below `limit`.
    #[inline]
    fn require_below(&mut self, value: u64, limit: u64, what: &str) -> bool {
        let detail = format_args!("{what} is {value}, and must be below {limit}");
        self.findings.passes_of(value < limit, Rule::InstrOperandRange, detail)
    }

    /// Requires what an operation needs of its surroundings.
    #[inline]
    fn require_here(&mut self, holds: bool, need: &str) {
        self.findings.require_of(holds, Rule::SmOpcodeInInvalidFunction, need);
    }
}
