//! Which descriptor a handle stands for, as a value that the shader can compute.

use dxil_analysis::pointer_base;
use dxil_ir::{Body, Builder, CastOp, ConstKind, Context, Func, Op, Type, TypeKind, Value};
use dxil_shader::{DxCall, DxOp, Facts, Resource, ResourceClass};
use smallvec::{SmallVec, smallvec};

use super::{EmitTool, Tool};

/// Where descriptors are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    /// In the registers of the resource with this class and position.
    Range(ResourceClass, usize),
    /// In `ResourceDescriptorHeap`.
    ResourceHeap,
    /// In `SamplerDescriptorHeap`.
    SamplerHeap,
}

/// What the instruction that picks a descriptor says of it.
#[derive(Clone, Debug)]
pub struct Origin {
    /// Where it looks.
    pub source: Source,
    /// Whether it has `NonUniformResourceIndex`.
    pub is_marked_non_uniform: bool,
    /// The register or heap position is this, plus each index times its stride.
    base: u32,
    indices: SmallVec<[(Value, u32); 2]>,
}

/// One index of a `getelementptr`, and the array or vector that it picks from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subscript {
    pub index: Value,
    /// Zero for an array without a size.
    pub len: u64,
    pub element: Type,
}

impl Source {
    /// The declaration, unless it is a heap.
    pub fn resource(self, facts: &Facts) -> Option<&Resource> {
        let Self::Range(class, position) = self else { return None };
        facts.resources[class].get(position)
    }

    /// Its name in HLSL, or else its first register.
    pub fn name(self, facts: &Facts) -> String {
        match (self, self.resource(facts)) {
            (_, Some(resource)) if !resource.name.is_empty() => resource.name.clone(),
            (_, Some(it)) => format!("{}{} space{}", it.properties.class, it.binding.register, it.binding.space),
            (Self::SamplerHeap, _) => "SamplerDescriptorHeap".to_owned(),
            _ => "ResourceDescriptorHeap".to_owned(),
        }
    }

    pub(crate) fn of(facts: &Facts, resource: &Resource) -> Option<Self> {
        let class = resource.properties.class;
        Some(Self::Range(class, facts.resources[class].element_offset(resource)?))
    }
}

impl Origin {
    /// Whether an index is only known at run time.
    pub fn is_dynamic(&self) -> bool {
        self.indices.iter().any(|(index, _)| !index.is_const())
    }

    /// The descriptor's name: that of its source, with the index if that is an array or a heap.
    pub fn name(&self, cx: &Context, facts: &Facts) -> String {
        let (name, binding) = (self.source.name(facts), self.source.resource(facts).map(|it| it.binding));
        match binding {
            Some(binding) if binding.count == 1 => name,
            _ if self.is_dynamic() => format!("{name}[...]"),
            _ => format!("{name}[{}]", self.constant_part(cx, binding.map_or(0, |it| it.register))),
        }
    }

    fn constant_part(&self, cx: &Context, first: u32) -> u32 {
        let terms = self.indices.iter().filter_map(|&(index, stride)| Some((cx.bits(index)? as u32, stride)));
        terms.fold(self.base.wrapping_sub(first), |sum, (index, stride)| sum.wrapping_add(index.wrapping_mul(stride)))
    }

    /// How far the register or heap position is past `first`. It is a constant unless the origin is dynamic.
    pub fn position(&self, build: &mut Builder<'_>, first: u32) -> Value {
        let terms = self.indices.iter().copied().filter(|(index, _)| !index.is_const());
        build.weighted_sum(terms, self.constant_part(build.cx, first))
    }
}

impl Tool<'_> {
    /// What `value` picks, if it is a `createHandle` of any kind, or a library's load of a resource.
    pub fn origin(&self, func: Func, value: Value) -> Option<Origin> {
        let (cx, body, facts) = (&self.shader.module.cx, &self.shader.module.bodies[func], &self.shader.facts);
        if let Some((Op::Load(_), &[pointer])) = body.definition(value) {
            return if facts.is_library() { loaded_resource(cx, body, facts, pointer) } else { None };
        }
        let DxCall { op, args, .. } = DxCall::of(cx, body, value)?;
        let (source, index, mark) = match (op, args) {
            (DxOp::CreateHandle | DxOp::CreateHandleFromBinding, &[.., index, mark]) => {
                (Source::of(facts, facts.handle_info(cx, body, value).resource?)?, index, mark)
            }
            (DxOp::CreateHandleFromHeap, &[index, samplers, mark]) => {
                (if cx.bits(samplers) == Some(1) { Source::SamplerHeap } else { Source::ResourceHeap }, index, mark)
            }
            _ => return None,
        };
        Some(Origin {
            source,
            is_marked_non_uniform: cx.bits(mark) == Some(1),
            base: 0,
            indices: smallvec![(index, 1)],
        })
    }

    /// `handle` without the annotations and conversions around it.
    pub fn bare_handle(&self, func: Func, mut handle: Value) -> Value {
        let (cx, body) = self.body(func);
        // Unreachable code may annotate a handle with itself.
        for _ in 0..body.inst_bound() {
            match DxCall::of(cx, body, handle) {
                Some(DxCall { op: DxOp::AnnotateHandle | DxOp::CreateHandleForLib, args, .. }) => handle = args[0],
                _ => break,
            }
        }
        handle
    }
}

fn loaded_resource(cx: &Context, body: &Body, facts: &Facts, pointer: Value) -> Option<Origin> {
    let variable = cx.as_global(pointer_base(cx, body, pointer))?;
    let resource = facts.resource_of(cx, variable)?;
    let stride = |element| {
        let nested = std::iter::successors(Some(element), |&ty| as_array(cx, ty).map(|(element, _)| element));
        nested.filter_map(|ty| as_array(cx, ty)).fold(1u32, |count, (_, len)| count.wrapping_mul(len as u32))
    };
    let mark = cx.metadata.find_attachment_kind("dx.nonuniform");
    Some(Origin {
        source: Source::of(facts, resource)?,
        is_marked_non_uniform: (pointer.as_inst().zip(mark))
            .is_some_and(|(address, mark)| cx.extras.attachment(body[address].extras, mark).is_some()),
        base: resource.binding.register,
        indices: subscripts(cx, body, pointer).into_iter().map(|it| (it.index, stride(it.element))).collect(),
    })
}

fn as_array(cx: &Context, ty: Type) -> Option<(Type, u64)> {
    match cx.types[ty] {
        TypeKind::Array { element, len } => Some((element, len)),
        TypeKind::Vector { element, len } => Some((element, len.into())),
        _ => None,
    }
}

/// The indices into arrays and vectors by which `pointer` is computed.
pub(crate) fn subscripts(cx: &Context, body: &Body, mut pointer: Value) -> SmallVec<[Subscript; 2]> {
    let mut found = SmallVec::new();
    // Unreachable code may compute a pointer from itself.
    for _ in 0..=body.inst_bound() {
        let (op, operands): (Op, SmallVec<[Value; 4]>) = match (body.definition(pointer), cx.const_kind(pointer)) {
            (Some((op, operands)), _) => (op, operands.into()),
            (_, Some(ConstKind::Expr(expr))) => (expr.op, expr.operands.iter().map(|&it| it.into()).collect()),
            _ => break,
        };
        if !matches!(op, Op::Gep | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast)) {
            break;
        }
        pointer = operands[0];
        let mut outer = cx.types.pointee(cx.type_of(body, pointer));
        for &index in operands.iter().skip(2) {
            let array = outer.and_then(|ty| as_array(cx, ty));
            found.extend(array.map(|(element, len)| Subscript { index, len, element }));
            outer = array.map(|(element, _)| element).or_else(|| cx.types.member(outer?, cx.bits(index)?));
        }
    }
    found
}
