//! The rules on one element of a signature.

use std::fmt;
use std::ops::Deref;

use dxil_shader::{
    ComponentType, EntryPoint, Holding, Interpolation, PrimitiveTopology, Semantic, Side, SignatureElement, Stage,
    holding,
};

use crate::Rule;
use crate::findings::Findings;
use crate::subject::Subject;

/// An element, with what its place makes of it. It displays as a message names it.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    declared: &'a SignatureElement,
    side: Side,
    pub holding: Option<Holding>,
    /// The semantic as the system takes it: arbitrary if it means nothing here, invalid if it cannot be here.
    pub meaning: Semantic,
}

impl Deref for Element<'_> {
    type Target = SignatureElement;

    fn deref(&self) -> &SignatureElement {
        self.declared
    }
}

impl fmt::Display for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = match self.side {
            Side::Input => "input",
            Side::Output => "output",
            Side::Patch => "patch constant or primitive attribute",
        };
        write!(f, "{side} {}", self.name())?;
        self.indices.first().filter(|&&index| index != 0).map_or(Ok(()), |index| write!(f, "{index}"))
    }
}

pub fn is_interpolated(mode: Interpolation) -> bool {
    !matches!(mode, Interpolation::Undefined | Interpolation::Constant | Interpolation::Invalid)
}

impl<'a> Element<'a> {
    pub fn new(stage: Stage, side: Side, declared: &'a SignatureElement) -> Self {
        let holding = holding(stage, side, declared.semantic);
        let meaning = match holding {
            None => Semantic::Invalid,
            Some(Holding::User) => Semantic::Arbitrary,
            Some(_) => declared.semantic,
        };
        Self { declared, side, holding, meaning }
    }

    /// The elements of one of an entry point's signatures.
    pub fn all(entry: &'a EntryPoint, side: Side) -> impl Iterator<Item = Self> + Clone {
        entry.signatures[side].iter().map(move |declared| Self::new(entry.stage, side, declared))
    }

    /// A system value's own name, whatever it is declared as; or else the declared one.
    pub fn name(&self) -> &'a str {
        match self.meaning {
            Semantic::Arbitrary | Semantic::Invalid => &self.declared.name,
            system_value => system_value.name(),
        }
    }

    pub fn is_distance(&self) -> bool {
        self.holding == Some(Holding::Distance)
    }

    pub fn check(&self, subject: &Subject<'_>, entry: &EntryPoint, findings: &mut Findings) {
        findings.require_of((1..=64).contains(&self.name().len()), Rule::MetaSemanticLen, self);
        findings.require_of(self.interpolation != Interpolation::Invalid, Rule::MetaInterpModeValid, self);
        let is_indexed = self.indices.len() == self.rows as usize || !subject.facts.validator.at_least(1, 1);
        let detail = format_args!("{self} needs a semantic index for each row");
        findings.require_of(is_indexed || subject.facts.is_library(), Rule::MetaWellFormed, detail);
        self.check_type(findings);
        self.check_place(entry.stage, findings);

        let is_geometry = subject.facts.stage == Stage::Geometry;
        let streams = if is_geometry && self.side == Side::Output { 4 } else { 1 };
        findings.require_of(self.stream < streams, Rule::SmStreamIndexRange, self);
        let emits_points = entry.geometry.is_some_and(|state| state.output_topology == PrimitiveTopology::PointList);
        findings.require_of(!is_geometry || self.stream == 0 || emits_points, Rule::SmMultiStreamMustBePoint, self);
    }

    fn check_type(&self, findings: &mut Findings) {
        use ComponentType::{I1, I32, U16, U32, U64};
        use Semantic::*;

        let (ty, columns) = (self.component_type, self.columns);
        let Some(bits) = ty.bits() else { return findings.report(Rule::MetaSignatureCompType, self) };
        let is_integer = ty <= U64;
        findings.require_of(!is_integer || !is_interpolated(self.interpolation), Rule::MetaIntegerInterpMode, self);
        let is_float = !is_integer && bits <= 32;
        let (fits, expected) = match self.meaning {
            Arbitrary | DomainLocation | Invalid => return,
            Depth | DepthLessEqual | DepthGreaterEqual => (is_float && columns == 1, "float"),
            ClipDistance | CullDistance | TessFactor | InsideTessFactor | Barycentrics => (is_float, "floats"),
            Position => (is_float && columns == 4, "float4"),
            Target => (bits <= 32, "floats, ints or uints"),
            Coverage | InnerCoverage | OutputControlPointId => (ty == U32 && columns == 1, "uint"),
            IsFrontFace => (matches!(ty, I32 | U32) && columns == 1, "uint"),
            RenderTargetArrayIndex
            | ViewportArrayIndex
            | VertexId
            | PrimitiveId
            | InstanceId
            | GsInstanceId
            | SampleIndex
            | StencilRef
            | ShadingRate => (matches!(ty, U16 | U32) && columns == 1, "uint"),
            CullPrimitive => (ty == I1 && columns == 1, "bool"),
            _ => return findings.report(Rule::MetaSemaKindValid, self),
        };
        findings.require_of(fits, Rule::MetaSemanticCompType, format_args!("{self} must be {expected}"));
        if self.meaning == Barycentrics {
            findings.require(is_interpolated(self.interpolation), Rule::MetaBarycentricsInterpolation);
            findings.require(columns == 3, Rule::MetaBarycentricsFloat3);
        }
    }

    fn check_place(&self, stage: Stage, findings: &mut Findings) {
        let end_column = u32::from(self.columns) + self.start().map_or(0, |(_, column)| column.into());
        findings.require_of(end_column <= 4, Rule::MetaSignatureOutOfRange, self);
        match self.holding {
            None | Some(Holding::Operation) => {
                return findings.report(Rule::SmSemantic, format_args!("{self} of {stage}"));
            }
            Some(Holding::Unpacked) => {
                findings.require_of(self.start().is_none(), Rule::MetaSemanticShouldNotBeAllocated, self)
            }
            Some(_) => findings.require_of(self.start().is_some(), Rule::MetaSemanticShouldBeAllocated, self),
        }
        let index = self.indices.first().copied().unwrap_or(0);
        match self.meaning {
            Semantic::Arbitrary | Semantic::ClipDistance | Semantic::CullDistance => {}
            Semantic::Target => {
                let Some((row, column)) = self.start() else { return };
                let in_order =
                    index == row && self.indices.iter().zip(0..).all(|(it, step)| it.wrapping_sub(row) == step);
                findings.require_of(in_order, Rule::SmPsTargetIndexMatchesRow, self);
                findings.require_of(column == 0, Rule::SmPsTargetCol0, self);
                findings.require_of(row.saturating_add(self.rows) <= 8, Rule::MetaSemanticIndexMax, self);
                findings.require_of(self.rows <= 1, Rule::SmNoPsOutputIdx, self);
            }
            other => {
                findings.require_of(
                    index <= (other == Semantic::Barycentrics).into(),
                    Rule::MetaSemanticIndexMax,
                    self,
                );
                let is_factor = self.holding == Some(Holding::TessFactor);
                findings.require_of(is_factor || self.rows <= 1, Rule::MetaSystemValueRows, self);
            }
        }
    }
}
