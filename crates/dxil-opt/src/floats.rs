//! How much freedom there is with floating-point results.

use dxil_analysis::FunctionUnit;
use dxil_ir::{AttachmentKind, Body, Context, Flags, Func, Inst, InstData, Op, Scalar, Type};
use dxil_shader::{Phase, ShaderFlags};

const PRECISE: &str = "dx.precise";

/// The floating-point rules of one function.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloatMode {
    /// Whether anything may be relaxed at all.
    may_relax: bool,
    strict: bool,
    subnormals: Subnormals,
    precise: Option<AttachmentKind>,
}

/// What 32-bit arithmetic does with subnormal numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subnormals {
    Kept,
    Flushed,
    Either,
}

impl FloatMode {
    /// No freedom at all.
    pub const EXACT: Self = Self { may_relax: false, strict: true, subnormals: Subnormals::Either, precise: None };

    pub fn of(unit: &FunctionUnit<'_>) -> Self {
        let FunctionUnit { cx, facts, settings, .. } = unit;
        // Before lowering, `precise` has not reached the instructions that it covers.
        let may_relax = !settings.strict_float
            && facts.phase == Phase::Dxil
            && !facts.flags.contains(ShaderFlags::DISABLE_MATH_REFACTORING);
        let subnormals = match subnormal_mode(cx, unit.func) {
            Some("preserve") => Subnormals::Kept,
            Some("ftz") => Subnormals::Flushed,
            _ => Subnormals::Either,
        };
        Self {
            may_relax,
            strict: settings.strict_float,
            subnormals,
            precise: cx.metadata.find_attachment_kind(PRECISE),
        }
    }

    /// Whether an instruction's result may round differently, and ignore NaNs, infinities and the sign of zero.
    #[inline]
    pub fn is_relaxed(self, cx: &Context, data: &InstData) -> bool {
        match data.op {
            Op::Call(_) => self.may_relax && !self.is_marked_precise(cx, data),
            _ => self.is_fast(data.flags),
        }
    }

    /// The same for arithmetic with these flags.
    #[inline(always)]
    pub fn is_fast(self, flags: Flags) -> bool {
        self.may_relax && flags.contains(Flags::UNSAFE_ALGEBRA)
    }

    /// Whether an instruction carries `!dx.precise`.
    #[inline]
    pub fn is_marked_precise(self, cx: &Context, data: &InstData) -> bool {
        self.precise.is_some_and(|kind| cx.extras.attachment(data.extras, kind).is_some())
    }

    /// Whether the hardware may treat this value as zero, so that arithmetic on it cannot be done ahead of time.
    #[inline]
    pub fn may_flush(self, ty: Scalar, bits: u64) -> bool {
        ty == Scalar::F32 && self.subnormals != Subnormals::Kept && ty.is_subnormal(bits)
    }

    /// Whether arithmetic that would only flush a subnormal, such as `x * 1`, may be left out.
    pub fn may_skip_flush(self, ty: Type) -> bool {
        ty != Type::F32
            || self.subnormals == Subnormals::Kept
            || (self.subnormals == Subnormals::Either && !self.strict)
    }
}

/// What a function says of subnormal numbers, if anything.
pub(crate) fn subnormal_mode(cx: &Context, func: Func) -> Option<&str> {
    cx.attributes.string(cx.globals[func].attributes, "fp32-denorm-mode")
}

/// Attaches `!dx.precise`.
pub fn set_precise(cx: &mut Context, body: &mut Body, inst: Inst) {
    let (kind, one) = (cx.metadata.attachment_kind(PRECISE), cx.u32(1));
    let one = cx.metadata.value(one);
    let extras = cx.extras.with_attachment(body[inst].extras, kind, Some(cx.metadata.tuple(&[Some(one)])));
    if extras != body[inst].extras {
        body.set_data(inst, InstData { extras, ..body[inst] });
    }
}
