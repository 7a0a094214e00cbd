//! Accesses to buffers, and what stores to any UAV have in common.

use dxil_ir::{Op, Value};
use dxil_shader::{DxCall, DxOp, Param, ResourceClass, ResourceKind, ResourceProperties};

use super::Walk;
use crate::Rule;

impl Walk<'_, '_> {
    pub(super) fn check_buffer_access(&mut self, call: DxCall<'_>, buffer: Option<ResourceProperties>) {
        use DxOp::*;

        let Some(buffer) = buffer else { return };
        let is_uav = buffer.class == ResourceClass::Uav;
        match call.op {
            CBufferLoad => self.check_constant_load(call.args[1], 1, buffer),
            CBufferLoadLegacy => self.check_constant_load(call.args[1], 16, buffer),
            BufferUpdateCounter => self.check_counter(call, buffer),
            AtomicBinOp | AtomicCompareExchange => {
                self.require_atomic_width(call.overload(self.cx));
                self.require(is_uav, Rule::InstrAtomicIntrinNonUav);
            }
            BufferLoad | RawBufferLoad | RawBufferVectorLoad => {
                self.require_loadable(buffer);
                self.check_address(call, buffer.kind);
            }
            _ => {
                self.require(is_uav, Rule::InstrResourceClassForUavStore);
                self.check_address(call, buffer.kind);
                if call.op == RawBufferVectorStore {
                    self.require(!self.is_undefined(call.args[3]), Rule::InstrUndefinedValueForUavStore);
                } else {
                    self.check_store_mask(
                        call,
                        matches!(buffer.kind, ResourceKind::TypedBuffer | ResourceKind::TBuffer),
                    );
                }
            }
        }
    }

    pub(super) fn require_loadable(&mut self, resource: ResourceProperties) {
        self.require(
            matches!(resource.class, ResourceClass::Srv | ResourceClass::Uav),
            Rule::InstrResourceClassForLoad,
        );
    }

    /// A load at a computed position is not looked at.
    fn check_constant_load(&mut self, position: Value, unit: u32, buffer: ResourceProperties) {
        let Some(position) = self.cx.bits(position) else { return };
        if self.passes(buffer.class == ResourceClass::CBuffer, Rule::InstrCBufferClassForCBufferHandle) {
            let (offset, size) = ((position as u32).wrapping_mul(unit).cast_signed(), buffer.size.cast_signed());
            self.findings.require_of(
                size <= 0 || offset < size,
                Rule::InstrCBufferOutOfBound,
                format_args!("byte {offset} of {size}"),
            );
        }
    }

    /// Every load and store starts with the handle, the index and the offset within the element.
    fn check_address(&mut self, call: DxCall<'_>, kind: ResourceKind) {
        let alignment = call.get(Param::Alignment);
        if let Some(alignment) = alignment {
            self.require(self.cx.bits(alignment).is_some(), Rule::InstrConstAlignForRawBuf);
            let is_allowed = self.subject.has_model(3) || self.cx.size_of(call.overload(self.cx)) <= 4;
            self.require(is_allowed, Rule::Sm64bitRawBufferLoadStore);
        }
        let has_elements = match kind {
            ResourceKind::StructuredBuffer => true,
            ResourceKind::RawBuffer => false,
            ResourceKind::TypedBuffer | ResourceKind::TBuffer if alignment.is_none() => false,
            _ => return self.findings.report(Rule::InstrResourceKindForBufferLoadStore, kind),
        };
        let (if_missing, if_surplus) =
            (Rule::InstrCoordinateCountForStructBuf, Rule::InstrCoordinateCountForRawTypedBuf);
        self.require_given(call.args[2], has_elements, if_missing, if_surplus);
    }

    pub(super) fn check_store_mask(&mut self, call: DxCall<'_>, is_typed: bool) {
        let (Some(values), Some(mask)) = (call.run(Param::Value0, 4), call.get(Param::Mask)) else { return };
        let Some(mask) = self.constant(mask, "the mask") else { return };
        let given = values.iter().rev().fold(0, |given, &value| given << 1 | u64::from(!self.is_undefined(value)));
        self.require(!is_typed || mask == 0b1111, Rule::InstrWriteMaskForTypedUavStore);
        self.require(matches!(mask, 0b1 | 0b11 | 0b111 | 0b1111), Rule::InstrWriteMaskGapForUav);
        if self.passes(mask & !given == 0, Rule::InstrUndefinedValueForUavStore) {
            self.require(mask == given, Rule::InstrWriteMaskMatchValueForUavStore);
        }
    }

    fn check_counter(&mut self, call: DxCall<'_>, buffer: ResourceProperties) {
        self.require(buffer.class == ResourceClass::Uav, Rule::InstrBufferUpdateCounterOnUav);
        self.require(buffer.kind == ResourceKind::StructuredBuffer, Rule::SmCounterOnlyOnStructBuf);
        self.require(buffer.has_counter, Rule::InstrBufferUpdateCounterOnResHasCounter);
        let rises = self.constant(call.args[1], "the direction").map(|step| step == 1);
        let resource = DxCall::of(self.cx, self.body, call.args[0]).and_then(|source| self.created_resource(source));
        if let (Some(rises), Some(resource)) = (rises, resource) {
            let first = *self.usage.counter_rises.entry(resource.id).or_insert(rises);
            self.require(first == rises, Rule::InstrOnlyOneAllocConsume);
        }
    }

    pub(super) fn check_status(&mut self, status: Value) {
        let is_status = match self.body.definition(status) {
            Some((Op::ExtractValue(path), &[result])) => {
                let (ty, types) = (self.type_of(result), &self.cx.types);
                let is_texel = types.struct_name(ty).is_some_and(|name| name.starts_with("dx.types.ResRet."));
                is_texel && path.as_single().map(|member| u64::from(member) + 1) == types.member_count(ty)
            }
            _ => false,
        };
        self.require(is_status, Rule::InstrCheckAccessFullyMapped);
    }
}
