//! An entry point's signatures, from the annotations of its parameters, and how its code reaches each element.

mod flatten;
mod packing;
mod semantics;

use std::ops::Range;
use std::rc::Rc;

use dxil_analysis::PassError;
use dxil_ir::{Context, Func, Type, TypeKind};
use dxil_shader::{
    ComponentType, DxOp, EntryPoint, Facts, Holding, OpType, ParameterAnnotation, Passing, SIGNATURE_ROWS, Semantic,
    Side, SignatureElement, Signatures, Stage,
};

use self::flatten::Flattener;
pub(super) use self::flatten::{Member, Shape};
use self::semantics::{Site, operation_of, semantic_named};
use crate::options::{Options, Switches};

/// What the result and the parameters of one function of an entry point stand for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Interface {
    pub result: Option<Rc<Parameter>>,
    pub parameters: Vec<Rc<Parameter>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Parameter {
    pub passing: Passing,
    /// That of one vertex, where there are several. A mesh shader's indices and payload have no members.
    pub shape: Shape,
    /// Its members, by the positions that the shape gives.
    pub channels: Vec<Channel>,
    /// Whether it is an array with one element for each vertex, control point or primitive.
    pub is_per_vertex: bool,
    pub is_precise: bool,
}

impl Parameter {
    /// Whether some of its rows are elements of their own, so that none can be chosen at run time.
    pub fn has_array_of_targets(&self) -> bool {
        self.channels.iter().any(|channel| matches!(channel.sink, Some(Sink::Targets(_))))
    }
}

/// A member, and where its values come from and go to.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Channel {
    pub member: Member,
    pub source: Option<Source>,
    pub sink: Option<Sink>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    /// What loads it, and the element.
    Element(DxOp, u32),
    /// What gives the system value.
    Operation(DxOp),
    /// `SV_CullPrimitive` in a pixel shader, which does not run for a primitive that is culled.
    Zero,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sink {
    /// What stores it, and the element.
    Element(DxOp, u32),
    /// An array of render targets has one element for each row, the last row first.
    Targets(Range<u32>),
}

/// The signatures of `entry`, and the interface of each of its functions.
pub(super) fn build(
    cx: &Context,
    facts: &Facts,
    options: Options,
    entry: &EntryPoint,
) -> Result<(Signatures, Vec<(Func, Interface)>), PassError> {
    let (stage, signatures) = (entry.stage, Signatures::default());
    let mut builder = Builder { cx, facts, options, stage, signatures, in_patch_function: false, seen: Vec::new() };
    let interfaces = entry.functions().enumerate().map(|(position, function)| {
        (builder.in_patch_function, builder.seen) = (position > 0, Vec::new());
        Ok((function, builder.interface(function)?))
    });
    let interfaces = interfaces.collect::<Result<_, String>>().and_then(|it| builder.pack().map(|()| it));
    let interfaces = interfaces.map_err(|cause| PassError(format!("entry point `{}`: {cause}", entry.name)))?;
    Ok((builder.signatures, interfaces))
}

struct Builder<'a> {
    cx: &'a Context,
    facts: &'a Facts,
    options: Options,
    stage: Stage,
    signatures: Signatures,
    in_patch_function: bool,
    /// The function's system values that are in no signature.
    seen: Vec<Semantic>,
}

impl<'a> Builder<'a> {
    fn interface(&mut self, function: Func) -> Result<Interface, String> {
        let (result, params) = self.cx.signature(function);
        let mut interface = Interface::default();
        let slots = self.facts.annotations.of_function(function).map_or(&[][..], |it| &it.slots);
        if slots.len() != params.len() + 1 && (result != Type::VOID || !params.is_empty()) {
            return Err("its function lacks the annotations that hold its semantics".into());
        }
        if result != Type::VOID {
            interface.result = Some(self.parameter(result, &slots[0], Passing::Out)?.into());
        }
        for (&ty, slot) in params.iter().zip(slots.iter().skip(1)) {
            let passing = slot.passing().ok_or("a parameter is passed in an unknown way")?;
            let ty = self.cx.types.pointee(ty).unwrap_or(ty);
            interface.parameters.push(self.parameter(ty, slot, passing)?.into());
        }
        if self.seen.contains(&Semantic::Coverage) && self.seen.contains(&Semantic::InnerCoverage) {
            return Err("a pixel shader cannot read both SV_Coverage and SV_InnerCoverage".into());
        }
        Ok(interface)
    }

    fn parameter(&mut self, ty: Type, slot: &'a ParameterAnnotation, passing: Passing) -> Result<Parameter, String> {
        use Passing::*;

        let (types, stream) = (&self.cx.types, stream_of(passing));
        let (mut channels, is_precise) = (Vec::new(), slot.field.precise);
        let (ty, is_per_vertex) = match (passing, &types[ty]) {
            (Indices | Payload, _) if self.stage == Stage::Mesh => {
                return Ok(Parameter {
                    passing,
                    shape: Shape::Struct(Vec::new()),
                    channels,
                    is_per_vertex: false,
                    is_precise,
                });
            }
            (InputPatch | OutputPatch | InputPrimitive | Vertices | Primitives, &TypeKind::Array { element, .. }) => {
                (element, true)
            }
            _ if stream.is_some() => (types.member(ty, 0).ok_or("a stream has no vertices")?, false),
            (In | Out | InOut, _) => (ty, false),
            _ => return Err(format!("a parameter of type {} cannot be `{passing}`", types.display(ty))),
        };
        let mut flattener = Flattener { types, annotations: &self.facts.annotations, members: Vec::new() };
        let shape = flattener.parameter(ty, &slot.field)?;
        let [written, read] = Site::of(self.stage, self.in_patch_function, passing);
        for member in flattener.members {
            if member.name.is_empty() {
                return Err("each of its parameters and its result, or each of their fields, needs a semantic".into());
            }
            if written.is_none() && (read.is_none() || passing == InOut) {
                return Err(format!("`{}` is `{passing}`, which this function cannot have", member.name));
            }
            let in_member = |cause| format!("`{}` {cause}", member.name);
            let sink =
                written.map(|site| self.sink(site, &member, stream.unwrap_or(0))).transpose().map_err(in_member)?;
            let source = read.map(|site| self.source(site, &member)).transpose().map_err(in_member)?;
            channels.push(Channel { member, source, sink });
        }
        Ok(Parameter { passing, shape, channels, is_per_vertex, is_precise })
    }

    fn source(&mut self, site: Site, member: &Member) -> Result<Source, String> {
        let (element, holding) = self.element(site, member)?;
        let semantic = element.semantic;
        if matches!(holding, Holding::Operation | Holding::Unpacked) && semantic != Semantic::Barycentrics {
            if self.seen.contains(&semantic) && site.stage != Stage::Compute {
                return Err("is declared twice".into());
            }
            self.seen.push(semantic);
            if holding == Holding::Unpacked {
                self.add(Side::Input, element)?;
            }
            return Ok(operation_of(semantic).map_or(Source::Zero, Source::Operation));
        }
        let side = site.side.unwrap_or(Side::Input);
        let id = if self.in_patch_function { self.find(side, &element)? } else { self.add(side, element)? };
        Ok(Source::Element(site.op, id))
    }

    fn sink(&mut self, site: Site, member: &Member, stream: u32) -> Result<Sink, String> {
        let (element, holding) = self.element(site, member)?;
        let side = site.side.unwrap_or(Side::Output);
        if holding == Holding::Operation {
            return Err("cannot be written".into());
        }
        if holding != Holding::Target || member.rows == 1 || member.rows_of_one > 1 {
            return Ok(Sink::Element(site.op, self.add(side, SignatureElement { stream, ..element })?));
        }
        if element.indices.len() != member.rows as usize {
            return Err(SHARED_INDEX.into());
        }
        let first = self.signatures.output.len() as u32;
        for &index in element.indices.iter().rev() {
            self.add(side, SignatureElement { indices: vec![index], rows: 1, ..element.clone() })?;
        }
        Ok(Sink::Targets(first..first + member.rows))
    }

    /// The element that `member` makes at `site`, without a number or a place.
    fn element(&self, site: Site, member: &Member) -> Result<(SignatureElement, Holding), String> {
        let facts = self.facts;
        let successor = site.successor_of(&member.name).filter(|_| self.options.has(Switches::DX9_COMPATIBLE));
        let declared = successor.unwrap_or_else(|| semantic_named(&member.name));
        let Some(holding) = site.holding(declared, self.in_patch_function, facts.shader_model) else {
            let direction = if site.op.info().result == OpType::Void { "write" } else { "read" };
            return Err(format!(
                "is nothing that `{}` of shader model {} can {direction} there",
                self.stage, facts.shader_model
            ));
        };
        let semantic = if holding == Holding::User { Semantic::Arbitrary } else { declared };
        let component_type = match member.component_type {
            ComponentType::I1 if semantic == Semantic::IsFrontFace => ComponentType::U32,
            ty if ty.register_type().is_none() && holding != Holding::Operation => {
                return Err(format!("has components of type {ty}, which cannot pass between stages"));
            }
            ty => ty,
        };
        let element = SignatureElement {
            name: if semantic == Semantic::Arbitrary { member.name.clone() } else { semantic.name().to_owned() },
            indices: member.indices.clone(),
            semantic,
            component_type,
            interpolation: site.interpolation(member.interpolation, semantic, member.component_type)?,
            rows: member.rows,
            columns: member.columns as u8,
            ..SignatureElement::default()
        };
        Ok((element, holding))
    }

    fn add(&mut self, side: Side, element: SignatureElement) -> Result<u32, String> {
        if element.indices.len() != element.rows as usize && !self.facts.is_library() {
            return Err(SHARED_INDEX.into());
        }
        let elements = &mut self.signatures[side];
        let namesakes =
            elements.iter().filter(|it| it.stream == element.stream && it.name.eq_ignore_ascii_case(&element.name));
        if let Some(index) = namesakes.flat_map(|it| &it.indices).find(|index| element.indices.contains(index)) {
            return Err(format!("is declared twice with index {index}"));
        }
        if elements.len() >= MOST_ELEMENTS {
            return Err(NO_ROOM.into());
        }
        let id = elements.len() as u32;
        elements.push(SignatureElement { id, ..element });
        Ok(id)
    }

    /// The hull shader's element that its patch-constant function means.
    fn find(&self, side: Side, wanted: &SignatureElement) -> Result<u32, String> {
        let is_meant = |it: &&SignatureElement| {
            it.name.eq_ignore_ascii_case(&wanted.name) && it.indices.first() == wanted.indices.first()
        };
        let what = if side == Side::Input { "input" } else { "output" };
        match self.signatures[side].iter().find(is_meant) {
            None => {
                Err(format!("is in the patch-constant function's {what} patch, but is no {what} of the hull shader"))
            }
            Some(it) if it.component_type.register_type() != wanted.component_type.register_type() => {
                Err(format!("has another type in the patch-constant function's {what} patch than in the hull shader"))
            }
            Some(it) => Ok(it.id),
        }
    }

    fn pack(&mut self) -> Result<(), String> {
        Side::ALL.into_iter().try_for_each(|side| {
            let elements = &mut self.signatures[side];
            packing::pack(elements, self.stage, side, self.options)
                .map_err(|it| format!("`{}` {NO_ROOM}", elements[it].name))
        })
    }
}

/// One for each component of four streams.
const MOST_ELEMENTS: usize = 4 * 4 * SIGNATURE_ROWS;
const NO_ROOM: &str = "does not fit into the registers of its signature";
const SHARED_INDEX: &str = "is in an array of structs, whose rows would share one index; put the semantic on the array";

/// The number of a geometry shader's stream.
pub(super) fn stream_of(passing: Passing) -> Option<u32> {
    passing.code().checked_sub(Passing::Stream0.code()).filter(|&number| number < 4)
}
