//! Type annotations as metadata.
//!
//! A node is a tag, then pairs of a subject and what is said of it: `!{i32 0, %struct.A undef, !1, %struct.B undef, !2}`.

use dxil_ir::{Const, Func, Meta, Type};

use super::decoder::{Decode, Item, Result, read_all};
use super::encoder::{Encode, Encoder, non_empty};
use super::tags;
use crate::{
    Annotations, ComponentType, FieldAnnotation, FlawKind, FunctionAnnotation, Interpolation, Matrix, Orientation,
    ParameterAnnotation, PayloadAnnotation, ResourceProperties, StructAnnotation, TemplateArgument, UnknownTags,
    const_fields,
};

const STRUCTS: u32 = 0;
const FUNCTIONS: u32 = 1;
const TYPE_ARGUMENT: u32 = 0;
const INTEGER_ARGUMENT: u32 = 1;
/// Read and write, for the caller and for closest-hit, miss and any-hit shaders.
const PAYLOAD_ACCESS_BITS: u32 = 0x3333;

tags! {
    enum FieldTag {
        Matrix = 2 "matrix",
        CBufferOffset = 3 "offset",
        Semantic = 4 "semantic",
        Interpolation = 5 "interpolation",
        Name = 6 "name",
        ComponentType = 7 "component type",
        Precise = 8 "precise",
        Used = 9 "used",
        Resource = 10 "resource properties",
        BitFields = 11 "bit-fields",
        BitWidth = 12 "bit width",
        VectorSize = 13 "vector size",
    }
}

tags! {
    enum StructTag {
        TemplateArguments = 0 "template arguments",
    }
}

tags! {
    enum PayloadTag {
        Access = 0 "access",
    }
}

fn decode_subjects(node: &Item<'_>, mut read: impl FnMut(u32, Item<'_>, Item<'_>) -> Result<()>) -> Result<()> {
    let [tag] = node.leading(["tag"])?;
    let tag = tag.get()?;
    node.pairs(node.items()?.skip(1))?.try_for_each(|(subject, annotation)| read(tag, subject, annotation))
}

fn encode_subjects<'v>(
    encoder: &mut Encoder<'_>,
    tag: &'v u32,
    pairs: impl Iterator<Item = [&'v dyn Encode; 2]>,
) -> Option<Meta> {
    let mut pairs = pairs.peekable();
    pairs.peek()?;
    encoder.tuple_of(std::iter::once(tag as _).chain(pairs.flatten()))
}

pub(super) fn decode_types(list: &Item<'_>, annotations: &mut Annotations) -> Result<()> {
    let nodes = list.items()?;
    if nodes.len() > 2 {
        return Err(list.error(format_args!("expected at most 2 nodes (structs, functions), found {}", nodes.len())));
    }
    for node in nodes {
        let is_usual = node.items()?.len() > 1 && node.leading(["tag"])?[0].get::<u32>()? <= FUNCTIONS;
        if !is_usual && node.decoder.shader_model.at_least(6, 2) {
            node.flaw(FlawKind::Malformed("it annotates neither structs nor functions"));
        }
        decode_subjects(&node, |tag, subject, annotation| {
            match tag {
                STRUCTS => annotations.structs.push(decode_struct(&subject, &annotation)?),
                _ => annotations.functions.push(decode_function(subject.get()?, &annotation)?),
            }
            Ok(())
        })?;
    }
    Ok(())
}

pub(super) fn encode_types(encoder: &mut Encoder<'_>) -> [Option<Meta>; 2] {
    let Annotations { structs, functions, .. } = &encoder.facts.annotations;
    let functions: Vec<_> = functions.iter().filter(|it| encoder.cx.globals.contains_function(it.function)).collect();
    [
        encode_subjects(encoder, &STRUCTS, structs.iter().map(|it| [&it.ty as _, it as _])),
        encode_subjects(encoder, &FUNCTIONS, functions.iter().map(|it| [&it.function as _, &it.slots as _])),
    ]
}

/// The struct type that `subject` stands for, and how many fields it has.
fn struct_type(subject: &Item<'_>) -> Result<(Type, usize)> {
    let ty = subject.get()?;
    let definition = subject.decoder.cx.types.as_struct(ty).ok_or_else(|| subject.expected("a struct"))?;
    Ok((ty, definition.fields.len()))
}

fn decode_struct(subject: &Item<'_>, item: &Item<'_>) -> Result<StructAnnotation> {
    let (ty, field_count) = struct_type(subject)?;
    let [size] = item.leading(["size"])?;
    let mut rest = item.items()?.skip(1);
    // A struct without content may say nothing of the padding that stands for it.
    if ![0, field_count, field_count + 1].contains(&rest.len()) {
        let (name, found) = (item.decoder.cx.types.display(ty), rest.len());
        return Err(item.error(format_args!("{name} has {field_count} fields, but {found} are annotated")));
    }
    let mut annotation = StructAnnotation {
        ty,
        cbuffer_size: size.get()?,
        fields: read_all(rest.by_ref().take(field_count), |field| field.get())?,
        template_arguments: Vec::new(),
        unknown: UnknownTags::new(),
    };
    if let Some(tags) = rest.next() {
        annotation.unknown = tags.optional_tags(|StructTag::TemplateArguments, value| {
            annotation.template_arguments = value.get()?;
            Ok(())
        })?;
    }
    Ok(annotation)
}

impl Encode for StructAnnotation {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        let has_arguments = encoder.any_validator_knows(5);
        let mut tags = encoder.tags();
        tags.add_if(has_arguments, StructTag::TemplateArguments, &non_empty(&self.template_arguments));
        let tags = tags.finish(&self.unknown);
        let fields = self.fields.iter().map(|field| field as _).chain(tags.iter().map(|tags| tags as _));
        encoder.tuple_of(std::iter::once(&self.cbuffer_size as _).chain(fields))
    }
}

impl Decode for TemplateArgument {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let [tag] = item.leading(["kind"])?;
        Ok(match (tag.get()?, item.meta()) {
            (TYPE_ARGUMENT, _) => Self::Type(item.fields(["kind", "type"])?[1].get()?),
            (tag @ 2.., Some(node)) => {
                item.flaw(FlawKind::UnknownTag(tag));
                Self::Unknown(node)
            }
            _ => Self::Integer(item.fields(["kind", "value"])?[1].get::<u64>()? as i64),
        })
    }
}

impl Encode for TemplateArgument {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        match *self {
            Self::Type(ty) => encoder.tuple(&[&TYPE_ARGUMENT, &ty]),
            Self::Integer(value) => encoder.tuple(&[&INTEGER_ARGUMENT, &(value as u64)]),
            Self::Unknown(node) => Some(node),
        }
    }
}

impl Decode for FieldAnnotation {
    fn decode(item: &Item<'_>) -> Result<Self> {
        decode_field(item, false)
    }
}

fn decode_field(item: &Item<'_>, is_bit_field: bool) -> Result<FieldAnnotation> {
    let mut field = FieldAnnotation::default();
    let unknown = item.tagged(|tag, value| {
        let code = || value.get::<u32>().map(u64::from);
        // Nothing checks these values, so one that has no name here is carried.
        let mut known =
            |is_known: bool| field.unknown.extend((!is_known).then_some((FieldTag::code(tag), value.meta())));
        match tag {
            FieldTag::Matrix => {
                let [rows, columns, orientation] = value.fields(["rows", "columns", "orientation"])?;
                let (rows, columns) = (rows.get()?, columns.get()?);
                let orientation = Orientation::from_code(orientation.get::<u32>()?.into());
                field.matrix = orientation.map(|orientation| Matrix { rows, columns, orientation });
                known(field.matrix.is_some());
            }
            FieldTag::Interpolation => {
                field.interpolation = Interpolation::from_code(code()?);
                known(field.interpolation.is_some());
            }
            FieldTag::ComponentType => {
                field.component_type = ComponentType::from_code(code()?);
                known(field.component_type.is_some());
            }
            FieldTag::Resource => {
                let words = const_fields(value.decoder.cx, value.get::<Const>()?.into());
                let properties = words.map(|[basic, detail]| ResourceProperties::from_words(basic, detail));
                field.resource = properties.filter(|properties| Some(properties.to_words()) == words);
                known(field.resource.is_some());
            }
            FieldTag::CBufferOffset => field.cbuffer_offset = Some(value.get()?),
            FieldTag::Semantic => field.semantic = Some(value.get()?),
            FieldTag::Name => field.name = Some(value.get()?),
            FieldTag::Precise => field.precise = value.get()?,
            FieldTag::Used => field.used = value.get()?,
            FieldTag::BitFields if is_bit_field => return Err(value.error("a bit-field cannot hold bit-fields")),
            FieldTag::BitFields => field.bit_fields = value.each(|part| decode_field(&part, true))?,
            FieldTag::BitWidth => field.bit_width = Some(value.get()?),
            FieldTag::VectorSize => field.vector_size = Some(value.get()?),
        }
        Ok(())
    })?;
    field.unknown.extend(unknown);
    Ok(field)
}

impl Encode for FieldAnnotation {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        let [has_use, has_bits, has_shapes] = [5, 7, 8].map(|minor| encoder.any_validator_knows(minor));
        let mut tags = encoder.tags();
        tags.add(FieldTag::Name, &self.name);
        tags.add_if(self.precise, FieldTag::Precise, &true);
        tags.add(FieldTag::Matrix, &self.matrix.map(|it| [it.rows, it.columns, it.orientation.code()]));
        tags.add(FieldTag::CBufferOffset, &self.cbuffer_offset);
        tags.add(FieldTag::Semantic, &self.semantic);
        tags.add(FieldTag::Interpolation, &self.interpolation.map(Interpolation::code));
        tags.add(FieldTag::ComponentType, &self.component_type.map(ComponentType::code));
        tags.add_if(has_use && self.used, FieldTag::Used, &true);
        tags.add_if(has_shapes, FieldTag::Resource, &self.resource);
        tags.add_if(has_bits, FieldTag::BitFields, &non_empty(&self.bit_fields));
        tags.add_if(has_bits, FieldTag::BitWidth, &self.bit_width);
        tags.add_if(has_shapes, FieldTag::VectorSize, &self.vector_size);
        tags.finish(&self.unknown).or_else(|| encoder.tuple(&[]))
    }
}

impl Encode for ResourceProperties {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        self.to_constant(encoder.cx).encode(encoder)
    }
}

fn decode_function(function: Func, item: &Item<'_>) -> Result<FunctionAnnotation> {
    let cx = item.decoder.cx;
    let (slots, count): (Vec<_>, _) = (item.get()?, cx.signature(function).1.len());
    if slots.len() != count + 1 {
        let (name, found) = (cx.globals[function].name(), slots.len());
        return Err(item.error(format_args!("@{name} has a result and {count} parameters, but {found} are annotated")));
    }
    Ok(FunctionAnnotation { function, slots })
}

impl Decode for ParameterAnnotation {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let [qualifier, field, indices] = item.fields(["qualifier", "annotation", "semantic indices"])?;
        Ok(Self { qualifier: qualifier.get()?, field: field.get()?, semantic_indices: indices.get()? })
    }
}

impl Encode for ParameterAnnotation {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        encoder.tuple(&[&self.qualifier, &self.field, &self.semantic_indices])
    }
}

pub(super) fn decode_payloads(list: &Item<'_>) -> Result<Vec<PayloadAnnotation>> {
    list.needs_shader_model(6);
    let mut payloads = Vec::new();
    for node in list.items()? {
        decode_subjects(&node, |tag, subject, item| {
            if tag != STRUCTS {
                return Err(node.error(format_args!("expected tag {STRUCTS}, found {tag}")));
            }
            let ((ty, count), fields) = (struct_type(&subject)?, item.each(|field| decode_access(&field))?);
            if fields.len() != count {
                let (name, found) = (item.decoder.cx.types.display(ty), fields.len());
                return Err(item.error(format_args!("{name} has {count} fields, but {found} are annotated")));
            }
            payloads.push(PayloadAnnotation { ty, fields });
            Ok(())
        })?;
    }
    Ok(payloads)
}

fn decode_access(field: &Item<'_>) -> Result<u32> {
    let mut access = 0;
    let unknown = field.tagged(|PayloadTag::Access, value| {
        access = value.get()?;
        if access & !PAYLOAD_ACCESS_BITS != 0 {
            value.flaw(FlawKind::Malformed("it has bits that are no access qualifier"));
        }
        Ok(())
    })?;
    unknown.first().map_or(Ok(access), |(tag, _)| Err(field.error(format_args!("tag {tag} is not defined"))))
}

pub(super) fn encode_payloads(encoder: &mut Encoder<'_>) -> Option<Meta> {
    let payloads = &encoder.facts.annotations.payloads;
    encode_subjects(encoder, &STRUCTS, payloads.iter().map(|it| [&it.ty as _, it as _]))
}

impl Encode for PayloadAnnotation {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        self.fields.iter().map(|&access| [PayloadTag::Access.code(), access]).collect::<Vec<_>>().encode(encoder)
    }
}
