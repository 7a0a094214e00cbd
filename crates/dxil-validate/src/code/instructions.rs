//! LLVM's own instructions: which DXIL has, and on what.

use dxil_ir::{AttributeKind, BinaryOp, CastOp, Extras, Inst, InstData, Op, Type, Value};
use dxil_shader::{DxCall, Stage, spaces};

use super::Walk;
use crate::Rule;
use crate::subject::keeps_variable;
use crate::symbols::is_lifetime_marker;

impl Walk<'_, '_> {
    /// Whether this is the 32-bit arithmetic that most code consists of, and of which no rule has anything to say.
    #[inline(always)]
    pub(super) fn is_plain_arithmetic(&self, data: &InstData, operands: &[Value]) -> bool {
        matches!((data.op, data.ty, data.extras, operands), (Op::Binary(op), Type::F32 | Type::I32, Extras::NONE, &[a, b])
            if !matches!(op, BinaryOp::SDiv | BinaryOp::UDiv) && !self.is_remarkable(a) && !self.is_remarkable(b))
    }

    #[inline]
    pub(super) fn check_instruction(&mut self, inst: Inst) {
        let (data, operands, types) = (&self.body[inst], self.body.operands(inst), &self.cx.types);
        // Any other value of an odd type is reported where it is computed.
        if self.has_odd_inputs || operands.iter().any(|&operand| self.is_remarkable(operand)) {
            operands.iter().for_each(|&operand| self.check_operand(inst, operand));
        }
        if self.subject.types.has_odd_integers(data.ty) {
            self.check_odd_result(inst);
        }
        match (data.op, operands) {
            (Op::Binary(BinaryOp::SDiv), &[_, divisor]) => {
                self.require(self.cx.bits(divisor) != Some(0), Rule::InstrNoIDivByZero)
            }
            (Op::Binary(BinaryOp::UDiv), &[_, divisor]) => {
                self.require(self.cx.bits(divisor) != Some(0), Rule::InstrNoUDivByZero)
            }
            (Op::Binary(_) | Op::Compare(_), _) => return,
            (Op::ExtractValue(_), &[aggregate]) => {
                let is_result = self.subject.types.is_built_in(self.type_of(aggregate))
                    || matches!(self.body.definition(aggregate), Some((Op::CmpXchg { .. }, _)));
                self.require(is_result, Rule::InstrExtractValue);
            }
            (Op::Alloca(_), _) => self.check_in_memory(types.pointee(data.ty).unwrap_or(data.ty)),
            (Op::Load(_), _) => self.check_in_memory(data.ty),
            (Op::Store(_), &[_, value]) => self.check_in_memory(self.type_of(value)),
            (Op::Gep, &[base, ref indices @ ..]) => self.check_gep(data.ty, base, indices),
            (Op::Cast(CastOp::Bitcast), &[source]) => self.check_bitcast(self.type_of(source), data.ty),
            (Op::Cast(CastOp::AddrSpaceCast), &[source]) => {
                let spaces = [self.type_of(source), data.ty].map(|ty| types.address_space(types.lane(ty)));
                self.require(spaces.contains(&Some(spaces::GENERIC)), Rule::InstrNoGenericPtrAddrSpaceCast);
            }
            (Op::AtomicRmw(..) | Op::CmpXchg { .. }, &[pointer, value, ..]) => self.check_atomic(pointer, value),
            (Op::ExtractElement | Op::InsertElement | Op::ShuffleVector, _) => {
                self.require(self.subject.has_model(9) || self.has_library_instructions(), Rule::InstrAllowed);
            }
            (Op::Unreachable, _) => {
                self.require(self.has_library_instructions() && self.follows_exit(inst), Rule::InstrAllowed)
            }
            (Op::InsertValue(_) | Op::Fence(_) | Op::Cast(CastOp::PtrToInt | CastOp::IntToPtr), _) => {
                self.findings.report(Rule::InstrAllowed, "");
            }
            _ => {}
        }
        if types.address_space(data.ty) == Some(spaces::GROUP_SHARED) {
            let is_traceable = self.subject.origin(self.body, inst.into(), keeps_variable).is_some();
            self.require(is_traceable, Rule::InstrFailToResloveTgsmPointer);
        }
    }

    #[inline]
    pub(super) fn type_of(&self, value: Value) -> Type {
        self.cx.type_of(self.body, value)
    }

    fn check_operand(&mut self, inst: Inst, operand: Value) {
        let marks = self.marks(operand);
        if marks.is_odd_integer || !operand.is_const() {
            self.check_width(self.type_of(operand));
        }
        self.note_symbol(inst, operand);
        if marks.is_undefined || marks.reads_undefined {
            let may_be_undefined = match (self.body[inst].op, self.body.operands(inst)) {
                (Op::Phi, _) => true,
                (Op::InsertElement, &[unread, ..]) | (Op::ShuffleVector | Op::Store(_), &[_, unread, ..]) => {
                    operand == unread
                }
                _ => false,
            };
            self.require(may_be_undefined && marks.is_undefined, Rule::InstrNoReadingUninitialized);
        }
    }

    #[inline]
    fn check_width(&mut self, ty: Type) {
        match self.cx.types.int_width(ty) {
            None | Some(1 | 16 | 32 | 64) => {}
            Some(8) => self.findings.report(Rule::TypesI8, ""),
            Some(bits) => self.findings.report(Rule::TypesIntWidth, format_args!("i{bits}")),
        }
    }

    fn check_odd_result(&mut self, inst: Inst) {
        let (data, types) = (&self.body[inst], &self.cx.types);
        let integer = types.without_arrays(types.pointee(data.ty).unwrap_or(data.ty));
        let marks_lifetime = |user: Inst| {
            self.body[user].op.callee().is_some_and(|callee| is_lifetime_marker(self.cx.globals[callee].name()))
        };
        let is_cast = integer == Type::I8 && data.op == Op::Cast(CastOp::Bitcast);
        if !(is_cast && self.subject.has_model(6) && self.body.users(inst).all(marks_lifetime)) {
            self.check_width(integer);
        }
    }

    #[inline]
    fn check_in_memory(&mut self, ty: Type) {
        self.subject.types.check_in_memory(&self.cx.types, ty, self.findings);
    }

    fn has_library_instructions(&self) -> bool {
        matches!(self.subject.facts.stage, Stage::Library | Stage::Mesh | Stage::Amplification)
    }

    /// Whether the instruction before is an operation that does not return.
    fn follows_exit(&self, inst: Inst) -> bool {
        let call = self.body.prev_inst(inst).and_then(|previous| DxCall::of(self.cx, self.body, previous));
        call.is_some_and(|call| {
            self.cx.attributes.has(self.cx.globals[call.callee].attributes, AttributeKind::NoReturn)
        })
    }

    fn check_gep(&mut self, result: Type, base: Value, indices: &[Value]) {
        let (cx, types) = (self.cx, &self.cx.types);
        let (Some(whole), Some(part)) = (types.pointee(self.type_of(base)), types.pointee(result)) else { return };
        self.check_in_memory(part);
        if !indices.iter().all(|&index| cx.bits(index).is_some()) {
            return;
        }
        // Addresses have 32 bits, and wrap around.
        let (mut ty, mut offset) = (None, 0_u32);
        for index in indices.iter().filter_map(|&index| cx.signed(index)) {
            let member = ty.and_then(|outer| types.member(outer, index as u64)).unwrap_or(whole);
            let step = match ty.filter(|&outer| types.as_struct(outer).is_some()) {
                Some(outer) => cx.layout.member_offset(types, outer, index as u64),
                None => self.cx.size_of(member).wrapping_mul(index as u64),
            };
            (ty, offset) = (Some(member), offset.wrapping_add(step as u32));
        }
        let end = offset.wrapping_add(self.cx.size_of(part) as u32);
        self.require(end <= self.cx.size_of(whole) as u32, Rule::InstrInBoundsAccess);
    }

    fn check_bitcast(&mut self, mut from: Type, mut to: Type) {
        let (subject, types) = (self.subject, &self.cx.types);
        if let (Some(source), Some(target)) = (types.pointee(from), types.pointee(to)) {
            let is_for_lifetime = target == Type::I8 && types.address_space(to) == Some(spaces::THREAD);
            if is_for_lifetime && subject.has_model(6)
                || !self.passes(subject.cx.size_of(source) == subject.cx.size_of(target), Rule::InstrPtrBitCast)
            {
                return;
            }
            (from, to) = (types.without_arrays(source), types.without_arrays(target));
        }
        let has_struct = types.as_struct(from).or(types.as_struct(to)).is_some();
        self.require(!has_struct || subject.facts.is_library(), Rule::InstrStructBitCast);
        let is_narrow = |ty| types.scalar(ty).map_or_else(|| subject.cx.size_of(ty) < 4, |scalar| scalar.bits() <= 24);
        self.require(
            !subject.facts.has_min_precision() || !(is_narrow(from) || is_narrow(to)),
            Rule::InstrMinPrecisonBitCast,
        );
    }

    fn check_atomic(&mut self, pointer: Value, value: Value) {
        self.require_atomic_width(self.type_of(value));
        let space = self.cx.types.address_space(self.type_of(pointer));
        let is_shared = matches!(space, Some(spaces::GROUP_SHARED | spaces::NODE_RECORD));
        self.require(is_shared, Rule::InstrAtomicOpNonGroupsharedOrRecord);
        let variable = self.subject.origin(self.body, pointer, keeps_variable);
        self.require(variable.is_none_or(|variable| !self.cx.globals[variable].constant), Rule::InstrAtomicConst);
    }

    pub(super) fn require_atomic_width(&mut self, ty: Type) {
        self.require_here(ty != Type::I64 || self.subject.has_model(6), "64-bit atomics need shader model 6.6");
    }
}
