//! Calls: of high-level operations, of LLVM's intrinsics, and of the functions that are not inlined.

use dxil_ir::{AttributeKind, Emit, Func, Inst, InstData, Op, Type, Value, limits};
use dxil_shader::{HlBinary, HlCall, HlCast, HlGroup, HlMatrixAccess, HlSubscript, HlUnary, Passing};

use super::{Components, LeafKind, Lowered, Lowering, Place, Root};
use crate::{intrinsics, resources};

impl Lowering<'_> {
    pub(super) fn lower_call(&mut self, inst: Inst, callee: Func) -> Lowered {
        let source = self.source;
        let (args, ty) = (source.operands(inst), source[inst].ty);
        if let Some(call) = HlCall::of(self.cx(), source, inst) {
            return self.operation(call, ty).unwrap_or_else(|| {
                let name = self.cx().globals[callee].name().to_owned();
                self.fail(format_args!("operation {} of `{name}` is unknown, or its arguments do not fit", call.opcode))
                    .into()
            });
        }
        let cx = self.cx();
        match (cx.globals[callee].name().strip_prefix("llvm."), args) {
            (Some(name), &[target, from, size, ..]) if name.starts_with("mem") => {
                let (is_copy, size) = (!name.starts_with("memset"), cx.bits(size));
                match (size, self.place(target)) {
                    (Some(size), target) if is_copy => {
                        let from = self.place(from);
                        self.copy_bytes(target, from, size);
                    }
                    (Some(size), target) if self.cx().bits(from) == Some(0) => self.clear_bytes(target, size),
                    _ => _ = self.fail("only a constant number of bytes can be copied or cleared"),
                }
                Lowered::NOTHING
            }
            (Some(name), _) if name.starts_with("lifetime.") || name.starts_with("invariant.") => Lowered::NOTHING,
            _ => self.call_function(callee, source[inst], args),
        }
    }

    fn operation(&mut self, call: HlCall<'_>, ty: Type) -> Option<Lowered> {
        let opcode = call.opcode.into();
        match (call.group, call.args) {
            (HlGroup::Intrinsic, _) => Some(intrinsics::lower(self, call, ty)),
            (HlGroup::CreateHandle | HlGroup::AnnotateHandle, _) => Some(resources::lower_handle(self, call)),
            (HlGroup::Subscript, args) => match HlSubscript::from_code(opcode)? {
                subscript @ (HlSubscript::Default | HlSubscript::Double | HlSubscript::ConstantBuffer) => {
                    Some(resources::lower_subscript(self, subscript, call, ty))
                }
                subscript => self.component_subscript(subscript, args),
            },
            (HlGroup::Cast, &[value]) => match HlCast::from_code(opcode)? {
                HlCast::HandleToResource => Some(resources::lower_handle(self, call)),
                cast => self.matrix_cast(cast, value, ty),
            },
            (HlGroup::MatrixLoadStore, args) => self.matrix_access(HlMatrixAccess::from_code(opcode)?, args, ty),
            (HlGroup::Init, args) => {
                Some(Lowered::Components(args.iter().flat_map(|&arg| self.components(arg)).collect()))
            }
            (HlGroup::Unary, &[value]) => Some(self.matrix_unary(HlUnary::from_code(opcode)?, value)),
            (HlGroup::Binary, &[left, right]) => Some(self.matrix_binary(HlBinary::from_code(opcode)?, left, right)),
            (HlGroup::Select, args @ [_, _, _]) => Some(self.compute(InstData::new(Op::Select, ty), args)),
            _ => None,
        }
    }

    /// A function that stays keeps its type, so its arguments are put together again.
    fn call_function(&mut self, callee: Func, data: InstData, args: &[Value]) -> Lowered {
        if self.module.entries.has_signatures(callee) {
            return self.fail("an entry point can only be called if it is inlined, so it cannot be [noinline]").into();
        }
        let facts = self.facts;
        if self.cx().attributes.has(self.cx().globals[callee].attributes, AttributeKind::AlwaysInline) {
            let limit = limits::CODE_SIZE;
            return self.fail(format_args!("this call cannot be inlined: it is recursive, has another denormal mode than its caller, or passes the limit of {limit} instructions")).into();
        }
        let is_marker = self.cx().globals[callee].name().starts_with("dx.");
        let annotation = if is_marker { None } else { facts.annotations.of_function(callee) };
        let (mut operands, mut loans) = (Components::new(), Vec::new());
        for (position, &arg) in args.iter().enumerate() {
            let passing = annotation.and_then(|it| it.slots.get(position + 1)?.passing());
            let ty = self.old_type(arg);
            operands.push(match self.cx().types.pointee(ty) {
                Some(pointee) => {
                    let place = self.place(arg);
                    let loan = self.lend(&place, pointee, passing != Some(Passing::Out));
                    let pointer = loan.pointer;
                    loans.extend((passing != Some(Passing::In)).then_some((place, loan)));
                    pointer
                }
                None => self.whole_value(arg),
            });
        }
        let result = self.emit(data, &operands);
        loans.into_iter().for_each(|(place, loan)| self.take_back(&place, loan));
        self.take_apart(result, data.ty)
    }

    /// A value in its own high-level type.
    pub(super) fn whole_value(&mut self, old: Value) -> Value {
        let ty = self.old_type(old);
        match self.shapes().leaf(ty).map(|leaf| leaf.kind) {
            Some(LeafKind::Scalar | LeafKind::Opaque) => self.scalar(old),
            Some(LeafKind::Vector) => self.vector(old),
            _ => {
                let (memory, content) = (self.alloca(ty), self.lowered(old));
                self.write(&Place::new(Root::Whole(memory), ty), content);
                self.load(memory)
            }
        }
    }

    /// The inverse: what a parameter or a result of high-level type `ty` is made of.
    pub fn take_apart(&mut self, value: Value, ty: Type) -> Lowered {
        if let Some(pointee) = self.cx().types.pointee(ty) {
            return Place::new(Root::Whole(value), pointee).into();
        }
        match self.shapes().leaf(ty).map(|leaf| leaf.kind) {
            None if ty == Type::VOID => Lowered::NOTHING,
            Some(LeafKind::Scalar | LeafKind::Opaque) => value.into(),
            Some(LeafKind::Vector) if self.is_native(ty) => Lowered::Native(value),
            Some(LeafKind::Vector) => self.split(Lowered::Native(value)).into(),
            _ => {
                let memory = self.alloca(ty);
                self.store(memory, value);
                let components = self.read_components(&Place::new(Root::Whole(memory), ty));
                self.registers_from_memory(components, ty).into()
            }
        }
    }
}
