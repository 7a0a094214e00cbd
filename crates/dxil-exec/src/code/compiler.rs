//! The decoder's state, and how it makes registers and steps.

use std::sync::Arc;

use dxil_ir::handle::{SecondaryMap, Span};
use dxil_ir::{
    AttachmentKind, Body, Const, ConstKind, Context, Func, Global, Inst, Scalar, Type, Value, ValueKind, limits,
};
use dxil_shader::{Phase, Shader};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::registers::{self, Virtual};
use super::{Action, Code, I32, Mode, Register, Step};
use crate::{Error, Field};

/// The registers of a value, one for each of its [`Field`]s.
pub(super) type Parts = SmallVec<[Register; 4]>;

pub(super) struct Compiler<'s> {
    pub shader: &'s Shader,
    pub cx: &'s Context,
    pub code: Code,
    pub frame: Frame<'s>,
    /// The functions that are being inlined.
    pub callers: Vec<Func>,
    /// The instruction that is being decoded.
    pub origin: (Func, Inst),
    /// The position of each label.
    pub labels: Vec<u32>,
    /// How many steps so far need the other lanes.
    pub meetings: u32,
    pub fields: SecondaryMap<Type, Option<Arc<[Field]>>>,
    pub global_objects: SecondaryMap<Global, Option<u32>>,
    pub precise: Option<AttachmentKind>,
    pub virtuals: Vec<Virtual>,
    pub stretch: u32,
    numbers: FxHashMap<(u64, bool), Register>,
    constants: SecondaryMap<Const, Option<Span>>,
    /// What the spans of constants and instructions point into.
    parts: Vec<Register>,
}

/// One inlined copy of a function.
pub(super) struct Frame<'s> {
    pub func: Func,
    pub body: &'s Body,
    pub wave_includes_helpers: bool,
    /// Whether subnormal floats are flushed, if the function says.
    pub flushes_subnormals: Option<bool>,
    args: Vec<Parts>,
    values: SecondaryMap<Inst, Span>,
}

impl<'s> Frame<'s> {
    pub fn new(shader: &'s Shader, func: Func, args: Vec<Parts>) -> Self {
        let (cx, body) = (&shader.module.cx, &shader.module.bodies[func]);
        let attribute = |key| cx.attributes.string(cx.globals[func].attributes, key);
        Self {
            func,
            body,
            wave_includes_helpers: attribute("waveops-include-helper-lanes").is_some(),
            flushes_subnormals: attribute("fp32-denorm-mode").filter(|&mode| mode != "any").map(|mode| mode == "ftz"),
            args,
            values: SecondaryMap::with_capacity(body.inst_bound()),
        }
    }
}

impl<'s> Compiler<'s> {
    pub fn compile(shader: &'s Shader, func: Func, mode: Mode) -> Result<Code, Error> {
        if shader.facts.phase == Phase::HighLevel {
            return Err(Error::HighLevel);
        }
        let cx = &shader.module.cx;
        let Some(body) = shader.module.bodies.get(func) else {
            return Err(Error::Unsupported("an entry point without code".to_owned()));
        };
        let size = body.instruction_count();
        let mut compiler = Self {
            shader,
            cx,
            code: Code {
                mode,
                steps: Vec::with_capacity(size),
                origins: Vec::with_capacity(size),
                operands: Vec::with_capacity(3 * size),
                ..Code::default()
            },
            frame: Frame::new(shader, func, Vec::new()),
            callers: Vec::new(),
            origin: (func, body.terminator(body.entry())),
            labels: Vec::new(),
            meetings: 0,
            fields: SecondaryMap::new(),
            global_objects: SecondaryMap::new(),
            precise: cx.metadata.find_attachment_kind("dx.precise"),
            virtuals: vec![Virtual::default()],
            stretch: 0,
            numbers: FxHashMap::default(),
            constants: SecondaryMap::with_capacity(cx.constants.all().len()),
            parts: Vec::with_capacity(size),
        };
        compiler.program(func)?;
        registers::allocate(&mut compiler.code, &compiler.virtuals, &mut compiler.labels);
        Ok(compiler.code)
    }

    pub fn check_size(&self) -> Result<(), Error> {
        let limit = limits::DECODED_SCALARS;
        if self.parts.len().max(self.code.operands.len()).max(self.code.steps.len()) > limit as usize {
            return Err(Error::TooLarge { what: "operands once its calls are inlined", limit });
        }
        Ok(())
    }
}

/// Registers.
impl Compiler<'_> {
    pub fn register(&mut self, ty: Scalar) -> Register {
        self.virtuals.push(Virtual { stretch: self.stretch, is_pinned: self.code.mode.serial, ..Virtual::default() });
        Register::new(self.virtuals.len() - 1, ty.bits() > 32)
    }

    /// A register that several steps may write.
    pub fn pinned(&mut self, ty: Scalar) -> Register {
        let register = self.register(ty);
        self.virtuals[register.index()].is_pinned = true;
        register
    }

    pub fn registers(&mut self, ty: Type, make: fn(&mut Self, Scalar) -> Register) -> Result<Parts, Error> {
        Ok(self.fields(ty)?.iter().map(|field| make(self, field.ty)).collect())
    }

    pub fn number(&mut self, ty: Scalar, bits: u64) -> Register {
        let key = (bits, ty.bits() > 32);
        self.numbers.get(&key).copied().unwrap_or_else(|| {
            let register = self.pinned(ty);
            self.virtuals[register.index()].constant = Some(bits);
            self.numbers.insert(key, register);
            register
        })
    }

    pub fn u32(&mut self, value: u32) -> Register {
        self.number(I32, value.into())
    }

    /// A pointer to the start of an object.
    pub fn pointer_to(&mut self, object: u32) -> Parts {
        Parts::from_slice(&[self.u32(object), self.u32(0)])
    }

    pub fn known(&self, register: Register) -> Option<u64> {
        self.virtuals[register.index()].constant
    }

    pub fn undefined(&mut self, ty: Scalar) -> Register {
        let existing = self.code.undefined.iter().find(|&&(_, other)| other == ty).map(|&(register, _)| register);
        existing.unwrap_or_else(|| {
            let register = self.pinned(ty);
            self.code.undefined.push((register, ty));
            register
        })
    }

    pub fn define(&mut self, inst: Inst, parts: &[Register]) {
        self.frame.values[inst] = Span::append(&mut self.parts, parts);
    }

    fn span(&mut self, value: Value) -> Result<Span, Error> {
        Ok(match value.kind() {
            ValueKind::Inst(inst) => self.frame.values[inst],
            ValueKind::Arg(arg) => Span::append(&mut self.parts, &self.frame.args[arg.index()]),
            ValueKind::Const(constant) => self.constant(constant)?,
            ValueKind::Block(_) | ValueKind::Meta(_) => Span::default(),
        })
    }

    pub fn value(&mut self, value: Value) -> Result<Parts, Error> {
        let span = self.span(value)?;
        Ok(Parts::from_slice(&self.parts[span.range()]))
    }

    /// The first register of a value.
    pub fn scalar(&mut self, value: Value) -> Result<Register, Error> {
        self.element(value, 0)
    }

    /// The register of a vector's element. A scalar stands for every element.
    pub fn element(&mut self, value: Value, position: usize) -> Result<Register, Error> {
        let span = self.span(value)?;
        let parts = &self.parts[span.range()];
        Ok(parts.get(position).or(parts.first()).copied().unwrap_or_else(|| self.u32(0)))
    }

    fn constant(&mut self, constant: Const) -> Result<Span, Error> {
        if let Some(span) = self.constants[constant] {
            return Ok(span);
        }
        let (cx, ty) = (self.cx, self.cx.constants.ty(constant));
        let fields = self.fields(ty)?;
        let parts: Parts = match &cx.constants[constant] {
            ConstKind::Undef => fields.iter().map(|field| self.undefined(field.ty)).collect(),
            ConstKind::Scalar(bits) => fields.iter().map(|field| self.number(field.ty, *bits)).collect(),
            ConstKind::Null | ConstKind::Function(_) => fields.iter().map(|field| self.number(field.ty, 0)).collect(),
            ConstKind::Global(global) => {
                let object = self.global_object(*global)?;
                self.pointer_to(object)
            }
            ConstKind::Aggregate(members) => {
                let mut parts = Parts::new();
                for &member in members {
                    parts.extend(self.value(member.into())?);
                }
                parts.resize(fields.len(), self.u32(0));
                parts
            }
            ConstKind::Expr(expr) => {
                let operands: Vec<Value> = expr.operands.iter().map(|&operand| operand.into()).collect();
                let parts = self.pure(expr.op, expr.flags, ty, &operands)?;
                // What takes steps to compute is computed anew wherever it is used.
                if parts.iter().any(|&part| self.known(part).is_none()) {
                    return Ok(Span::append(&mut self.parts, &parts));
                }
                parts
            }
        };
        Ok(*self.constants[constant].insert(Span::append(&mut self.parts, &parts)))
    }
}

/// Steps.
impl Compiler<'_> {
    pub fn emit(&mut self, action: Action, results: &[Register], args: &[Register]) {
        let operands = &mut self.code.operands;
        let first = operands.len() as u32;
        operands.extend_from_slice(results);
        for &arg in args {
            let value = &mut self.virtuals[arg.index()];
            value.is_pinned |= value.stretch != self.stretch;
            operands.push(arg);
        }
        self.code.steps.push(Step { action, first, results: results.len() as u32, end: operands.len() as u32 });
        self.code.origins.push(self.origin);
    }

    /// A step with one result.
    pub fn produce(&mut self, action: Action, ty: Scalar, args: &[Register]) -> Register {
        let result = self.register(ty);
        self.emit(action, &[result], args);
        result
    }

    /// A step that lanes have to run together.
    pub fn emit_together(&mut self, action: Action, results: &[Register], args: &[Register]) {
        self.emit_if_serial(Action::Meet);
        self.emit(action, results, args);
        self.emit_if_serial(Action::Part);
    }

    pub fn emit_if_serial(&mut self, action: Action) {
        if self.code.mode.serial {
            self.emit(action, &[], &[]);
        }
    }

    pub fn label(&mut self) -> u32 {
        self.labels.push(0);
        self.labels.len() as u32 - 1
    }

    pub fn place(&mut self, label: u32) {
        self.labels[label as usize] = self.code.steps.len() as u32;
        self.stretch += 1;
    }
}
