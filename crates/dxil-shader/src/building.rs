//! Making a shader from nothing: its target, resources and entry points.

use dxil_ir::{
    AddressSpace, Align, Body, Builder, CastOp, Const, DataLayout, Emit, Flags, Function, Module, Op, Type, Value,
    Variable,
};

use crate::{
    Binding, DxOp, EmitDx, EntryPoint, Facts, OpType, Resource, ResourceClass, ResourceKind, ResourceProperties,
    Shader, ShaderFlags, Stage, Version,
};

/// The target triple of every DXIL module.
pub const TRIPLE: &str = "dxil-ms-dx";
const MINIMUM_PRECISION_LAYOUT: &str =
    "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64";
const NATIVE_PRECISION_LAYOUT: &str = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";

impl Shader {
    /// An empty shader for this target.
    pub fn new(stage: Stage, shader_model: Version) -> Self {
        let mut module = Module::default();
        (module.cx.triple, module.cx.layout) = (TRIPLE.into(), DataLayout::new(MINIMUM_PRECISION_LAYOUT));
        Self { module, facts: Facts::new(stage, shader_model) }
    }

    /// The same, but `half` and `i16` have exactly 16 bits, as with `dxc -enable-16bit-types`.
    pub fn with_16_bit_types(stage: Stage, shader_model: Version) -> Self {
        let mut shader = Self::new(stage, shader_model);
        shader.module.cx.layout = DataLayout::new(NATIVE_PRECISION_LAYOUT);
        shader.facts.flags |= ShaderFlags::NATIVE_LOW_PRECISION;
        shader
    }

    /// Declares a resource whose HLSL object has the struct type `object`. The root signature stays as it is.
    pub fn add_resource(
        &mut self,
        name: &str,
        binding: Binding,
        properties: ResourceProperties,
        object: Type,
    ) -> Resource {
        let Self { module: Module { cx, .. }, facts } = self;
        let pointer = cx.types.pointer(object, AddressSpace::default());
        let symbol = if facts.is_library() {
            let holds_handle = facts.shader_model.at_least(6, 6);
            let ty = if holds_handle { OpType::Handle.resolve(cx, &[]) } else { object };
            let mut variable = Variable::new(name, ty, AddressSpace::default());
            (variable.constant, variable.symbol.align) = (true, Align::from_bytes(4).unwrap_or_default());
            let variable = cx.add_variable(variable);
            let address = cx.globals.variable_address(variable);
            match holds_handle {
                true => cx.const_expr(pointer, Op::Cast(CastOp::Bitcast), Flags::empty(), &[address]),
                false => address,
            }
        } else {
            cx.undef(pointer)
        };
        let declared = &mut facts.resources[properties.class];
        let resource = Resource {
            id: declared.len() as u32,
            name: name.to_owned(),
            symbol: Some(symbol),
            binding,
            properties,
            has_atomic64_use: false,
            unknown: Vec::new(),
        };
        declared.push(resource.clone());
        resource
    }

    /// Declares a `ByteAddressBuffer`, or for [`ResourceClass::Uav`] an `RWByteAddressBuffer`.
    pub fn add_raw_buffer(&mut self, name: &str, class: ResourceClass, register: u32, space: u32) -> Resource {
        let type_name =
            if class == ResourceClass::Uav { "struct.RWByteAddressBuffer" } else { "struct.ByteAddressBuffer" };
        let object = self.module.cx.types.structure(Some(type_name), &[Type::I32]);
        let properties = ResourceProperties { class, kind: ResourceKind::RawBuffer, ..ResourceProperties::default() };
        self.add_resource(name, Binding { space, register, count: 1 }, properties, object)
    }

    /// Adds an entry point of the shader's stage. `write` starts in its first block, and has to end every block.
    /// The entry point comes back, to be given its threads, signatures and the like.
    pub fn add_entry_point(&mut self, name: &str, write: impl FnOnce(&mut Builder<'_>, &Facts)) -> &mut EntryPoint {
        let Self { module: Module { cx, bodies }, facts } = self;
        let signature = cx.types.function(Type::VOID, &[]);
        let (func, mut body) = (cx.add_function(Function::new(name, signature)), Body::new(&[]));
        let start = body.append_block();
        write(&mut Builder::at_end(cx, &mut body, start), facts);
        bodies.insert(func, body);
        facts.entry_points.push_mut(EntryPoint::new(name, Some(func), facts.stage))
    }
}

/// Adds the making of handles to every [`Emit`].
pub trait EmitHandle<'a>: EmitDx<'a> {
    /// The handle of a resource that is no array, made as the shader's model and kind ask.
    fn resource_handle(&mut self, facts: &Facts, resource: &Resource) -> Value {
        let cx = &*self.builder().cx;
        let handle = if let Some(variable) = resource.variable(cx) {
            let address = cx.globals.variable_address(variable);
            let object = self.load(address.into());
            let ty = self.type_of(object);
            self.dx(DxOp::CreateHandleForLib, ty, &[object])
        } else {
            let register = self.u32(resource.binding.register);
            self.register_handle(facts, resource, register, false)
        };
        if !facts.shader_model.at_least(6, 6) {
            return handle;
        }
        let properties = resource.properties.to_constant(self.builder().cx);
        self.dx(DxOp::AnnotateHandle, Type::VOID, &[handle, properties.into()])
    }

    /// Outside a library, the handle of one of a resource's registers. From shader model 6.6 it has to be annotated.
    fn register_handle(&mut self, facts: &Facts, resource: &Resource, register: Value, non_uniform: bool) -> Value {
        let (cx, binding, flag) = (&mut *self.builder().cx, resource.binding, Const::bool(non_uniform).into());
        let class = cx.scalar(Type::I8, resource.properties.class.code().into());
        if !facts.shader_model.at_least(6, 6) {
            let id = self.u32(resource.id);
            return self.dx(DxOp::CreateHandle, Type::VOID, &[class.into(), id, register, flag]);
        }
        let [first, last, space] = [binding.register, binding.last(), binding.space].map(|it| cx.u32(it));
        let ty = OpType::ResBind.resolve(cx, &[]);
        let range = cx.aggregate(ty, &[first, last, space, class]);
        self.dx(DxOp::CreateHandleFromBinding, Type::VOID, &[range.into(), register, flag])
    }
}

impl<'a, E: Emit<'a>> EmitHandle<'a> for E {}
