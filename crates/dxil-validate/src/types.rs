//! Which types DXIL allows in memory and in functions' signatures.

use std::cell::RefCell;

use dxil_ir::{Context, DataLayout, Type, TypeKind, Types};
use dxil_shader::{Facts, OpType, Version};

use crate::Rule;
use crate::findings::Findings;

/// A rule, and the type that breaks it.
type Fault = Option<(Rule, Type)>;

#[derive(Clone, Copy, Default)]
struct Summary {
    /// What is wrong with it as a member of a struct.
    as_member: Fault,
    /// It is the result of some operation.
    is_built_in: bool,
    /// It is or holds a resource, a handle or another of HLSL's objects.
    has_object: bool,
    /// It is, holds or points to integers of a width that code cannot compute with.
    has_odd_integers: bool,
}

/// What the rules say of each type of a module, worked out once.
pub struct TypeFacts {
    summaries: Vec<Summary>,
    /// A copy of the module's types, in which the operation table can make those that it expects.
    pub expected: RefCell<Context>,
}

impl TypeFacts {
    pub fn new(cx: &Context, facts: &Facts) -> Self {
        let layout = DataLayout::new(if facts.has_min_precision() { "i16:32-f16:32" } else { "" });
        let mut expected = Context { types: cx.types.clone(), layout, ..Context::default() };
        let mut summaries: Vec<Summary> = Vec::with_capacity(cx.types.all().len());
        for ty in cx.types.all() {
            let of = |child: Type| summaries[child.index()];
            let unless = |allowed: bool, rule| (!allowed).then_some((rule, ty));
            let summary = match &cx.types[ty] {
                TypeKind::Half | TypeKind::Float | TypeKind::Double => Summary::default(),
                TypeKind::Int(bits) => Summary {
                    as_member: unless(matches!(bits, 1 | 8 | 16 | 32 | 64), Rule::TypesIntWidth),
                    has_odd_integers: !matches!(bits, 1 | 16 | 32 | 64),
                    ..Summary::default()
                },
                &TypeKind::Pointer { pointee, .. } => Summary {
                    as_member: Some((Rule::TypesNoPtrToPtr, ty)),
                    is_built_in: false,
                    has_odd_integers: of(pointee).has_odd_integers && cx.types.pointee(pointee).is_none(),
                    ..of(pointee)
                },
                &TypeKind::Array { element, .. } if cx.types.pointee(element).is_some() => Summary {
                    as_member: unless(facts.is_library(), Rule::TypesDefined),
                    has_odd_integers: false,
                    ..of(element)
                },
                &TypeKind::Array { element, .. } => Summary { is_built_in: false, ..of(element) },
                TypeKind::Struct(definition) => {
                    let name = definition.name.as_deref().unwrap_or_default();
                    let is_built_in = name.starts_with("dx.") && is_built_in(&mut expected, ty, name);
                    let mut members = definition.fields.iter().map(|&field| of(field));
                    let as_member = match name {
                        "dx.types.Handle" | "dx.types.HitObject" => None,
                        _ if name.starts_with("dx.types.LinAlgMatrix") => None,
                        _ if is_built_in => Some((Rule::InstrDxilStructUser, ty)),
                        _ if name.starts_with("dx.") => Some((Rule::DeclDxilNsReserved, ty)),
                        _ => members.clone().find_map(|member| member.as_member),
                    };
                    let has_object = is_object(name) || members.any(|member| member.has_object);
                    Summary { as_member, is_built_in, has_object, has_odd_integers: false }
                }
                &TypeKind::Vector { len, .. } => {
                    let allowed = facts.is_library() || len > 1 && facts.shader_model >= Version::new(6, 9);
                    Summary { as_member: unless(allowed, Rule::TypesNoVector), ..Summary::default() }
                }
                _ => Summary { as_member: unless(facts.is_library(), Rule::TypesDefined), ..Summary::default() },
            };
            summaries.push(summary);
        }
        Self { summaries, expected: expected.into() }
    }

    /// Checks a type that is allocated, loaded, stored or addressed.
    #[inline]
    pub fn check_in_memory(&self, types: &Types, ty: Type, findings: &mut Findings) {
        let ty = types.pointee(ty).unwrap_or(ty);
        let fault = match types[ty] {
            TypeKind::Array { element, .. } if matches!(types[element], TypeKind::Array { .. }) => {
                Some((Rule::TypesNoMultiDim, ty))
            }
            _ => self.summaries[ty.index()].as_member,
        };
        if let Some((rule, culprit)) = fault {
            findings.report(rule, types.display(culprit));
        }
    }

    #[inline]
    pub fn is_built_in(&self, ty: Type) -> bool {
        self.summaries[ty.index()].is_built_in
    }

    pub fn has_object(&self, ty: Type) -> bool {
        self.summaries[ty.index()].has_object
    }

    /// Whether `ty` is an `i8` or an integer of no known width, an array of them, or a pointer to either.
    #[inline]
    pub fn has_odd_integers(&self, ty: Type) -> bool {
        self.summaries[ty.index()].has_odd_integers
    }
}

/// Whether the struct `ty`, called `name`, is one that an operation returns.
fn is_built_in(expected: &mut Context, ty: Type, name: &str) -> bool {
    let shape = match name.strip_prefix("dx.types.").unwrap_or_default() {
        "Handle" | "Dimensions" | "SamplePos" | "splitdouble" | "i32c" | "twoi32" | "fouri32" | "fouri16" => {
            return true;
        }
        other if other.starts_with("ResRet.") => OpType::ResRet,
        other if other.starts_with("CBufRet.") => OpType::CBufRet,
        _ => return false,
    };
    expected.types.member(ty, 0).is_some_and(|overload| shape.resolve(expected, &[overload]) == ty)
}

/// Whether a struct of this name is a handle or one of HLSL's objects.
fn is_object(name: &str) -> bool {
    const PLAIN: [&str; 5] = [
        "SamplerState",
        "SamplerComparisonState",
        "RaytracingAccelerationStructure",
        "ByteAddressBuffer",
        "EmptyNodeInput",
    ];
    const TEMPLATES: &str = "Buffer StructuredBuffer AppendStructuredBuffer ConsumeStructuredBuffer ConstantBuffer \
        TextureBuffer Texture1D Texture1DArray Texture2D Texture2DArray Texture2DMS Texture2DMSArray Texture3D \
        TextureCube TextureCubeArray FeedbackTexture2D FeedbackTexture2DArray PointStream LineStream TriangleStream \
        DispatchNodeInputRecord GroupNodeInputRecords ThreadNodeInputRecord GroupNodeOutputRecords \
        ThreadNodeOutputRecords NodeOutput NodeOutputArray";

    let prefixes = ["class.", "struct.", "RasterizerOrdered", "RW"];
    let bare = prefixes.iter().fold(name, |name, prefix| name.strip_prefix(prefix).unwrap_or(name));
    name.starts_with("dx.types.")
        || match bare.split_once('<') {
            Some((template, _)) => {
                !name.ends_with("_slice_type") && TEMPLATES.split(' ').any(|known| known == template)
            }
            None => PLAIN.contains(&bare) || bare.starts_with("EmptyNodeOutput"),
        }
}
