//! Where handles come from.

use dxil_ir::{ConstKind, Op, Value};
use dxil_shader::{
    DxCall, DxOp, OpType, Param, Resource, ResourceClass, ResourceKind, ResourceProperties, Version, const_fields,
};

use super::Walk;
use crate::Rule;
use crate::resources::is_array;

/// What the handles of a call stand for. An unknown one has been reported, and gives rise to no more errors.
#[derive(Clone, Copy, Default)]
pub struct Handles {
    pub resource: Option<ResourceProperties>,
    pub sampler: Option<ResourceProperties>,
}

impl<'a> Walk<'a, '_> {
    #[inline]
    pub(super) fn check_handle_arguments(&mut self, call: DxCall<'_>) -> Handles {
        use DxOp::{AnnotateHandle, AnnotateNodeHandle, AnnotateNodeRecordHandle};

        let mut handles = Handles::default();
        if matches!(call.op, AnnotateHandle | AnnotateNodeHandle | AnnotateNodeRecordHandle) {
            return handles;
        }
        for (param, &arg) in call.op.info().params.iter().zip(call.args) {
            if !matches!(param.ty, OpType::Handle | OpType::NodeHandle | OpType::NodeRecordHandle) {
                continue;
            }
            let is_set = !matches!(self.cx.const_kind(arg), Some(ConstKind::Undef | ConstKind::Null));
            if self.passes(is_set, Rule::InstrNoReadingUninitialized) && param.ty == OpType::Handle {
                let properties = self.properties_of(arg);
                self.require(properties.is_some(), Rule::InstrHandleNotFromCreateHandle);
                let is_too_new = properties.is_some_and(|it| it.reorder_coherent) && !self.subject.has_model(9);
                self.require(!is_too_new, Rule::InstrReorderCoherentRequiresSm69);
                match param.name {
                    Param::Handle => handles.resource = properties,
                    Param::Sampler => handles.sampler = properties,
                    _ => {}
                }
            }
        }
        handles
    }

    /// What the call that makes `handle` says of it.
    fn properties_of(&self, handle: Value) -> Option<ResourceProperties> {
        let call = DxCall::of(self.cx, self.body, handle)?;
        let properties = match (call.op, call.args) {
            (DxOp::AnnotateHandle, &[_, words]) => ResourceProperties::of_constant(self.cx, words),
            (DxOp::CreateHandle, _) => self.created_resource(call).map(|resource| resource.properties),
            (DxOp::CreateHandleForLib, &[object]) => {
                let variable = self.subject.origin(self.body, object, |op| matches!(op, Op::Gep | Op::Load(_)))?;
                self.subject.resources[variable].map(|resource| resource.properties)
            }
            _ => None,
        };
        properties.filter(|properties| properties.kind != ResourceKind::Invalid)
    }

    /// The resource that a call of `createHandle` names.
    pub(super) fn created_resource(&self, call: DxCall<'_>) -> Option<&'a Resource> {
        let (DxOp::CreateHandle, &[class, id, ..]) = (call.op, call.args) else { return None };
        let class = ResourceClass::from_code(self.cx.bits(class)?)?;
        self.subject.facts.resources[class].get(self.cx.bits(id)? as usize)
    }

    pub(super) fn check_handle_source(&mut self, call: DxCall<'_>) {
        let (cx, facts) = (self.cx, self.subject.facts);
        let fault = match (call.op, call.args) {
            (DxOp::CreateHandle, &[_, _, index, _]) => {
                self.require_here(!facts.is_library(), "libraries use createHandleForLib");
                self.require_here(
                    facts.dxil_version < Version::new(1, 6),
                    "shader model 6.6 uses createHandleFromBinding",
                );
                match (self.created_resource(call), cx.bits(index)) {
                    (None, _) => Some("there is no such resource"),
                    (Some(resource), Some(register)) => {
                        (!resource.binding.contains(register as u32)).then_some("the register is not the resource's")
                    }
                    (Some(resource), None) => {
                        (!is_array(self.subject, resource)).then_some("only arrays can be indexed")
                    }
                }
            }
            (DxOp::CreateHandleFromBinding, &[binding, index, _]) => match const_fields(cx, binding) {
                Some([first, last, _, class]) if ResourceClass::from_code(class.into()).is_some() => {
                    let is_outside =
                        cx.bits(index).is_some_and(|register| !(first..=last).contains(&(register as u32)));
                    is_outside.then_some("the register is not the binding's")
                }
                _ => Some("the binding is not a constant of a known class"),
            },
            (DxOp::AnnotateHandle, &[_, words]) => ResourceProperties::of_constant(cx, words)
                .is_none_or(|properties| properties.kind == ResourceKind::Invalid)
                .then_some("the properties name no kind of resource"),
            _ => {
                self.require_here(facts.is_library(), "createHandleForLib is for libraries");
                None
            }
        };
        if let Some(fault) = fault {
            self.findings.report(Rule::InstrOpConstRange, fault);
        }
    }
}
