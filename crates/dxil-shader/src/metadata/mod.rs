//! From `dx.*` metadata to [`Facts`], and back.
//!
//! Each subject has its decoding beside its encoding. Decoding takes what DXC's loader takes: integers of any width,
//! tags in any order, tags that it does not know. Encoding writes DXC's own form, so DXC's modules come back exactly.

mod annotation;
mod decoder;
mod encoder;
mod entry;
mod node;
mod resource;
mod signature;
mod subobject;

use dxil_ir::metadata::NamedMetadata;
use dxil_ir::{Context, Meta, Module, Type};

pub use decoder::LoadError;

use self::decoder::{Decoder, Item, Result};
use self::encoder::{Encode, Encoder, non_empty};
use crate::{Facts, Phase, Shader, Stage, Version};

const VERSION: &str = "dx.version";
const VALIDATOR: &str = "dx.valver";
const SHADER_MODEL: &str = "dx.shaderModel";
const RESOURCES: &str = "dx.resources";
const TYPE_ANNOTATIONS: &str = "dx.typeAnnotations";
const VIEW_ID_STATE: &str = "dx.viewIdState";
const PAYLOAD_ANNOTATIONS: &str = "dx.dxrPayloadAnnotations";
const SUBOBJECTS: &str = "dx.subobjects";
const ENTRY_POINTS: &str = "dx.entryPoints";
const ROOT_SIGNATURE: &str = "dx.rootSignature";
const COUNTERS: &str = "dx.counters";
/// The named list of stages and their properties. Only a high-level module has it, and loading leaves it there.
pub const FUNCTION_PROPERTIES: &str = "dx.fnprops";

/// The named lists that [`Facts`] stand for.
const LISTS: [&str; 11] = [
    VERSION,
    VALIDATOR,
    SHADER_MODEL,
    RESOURCES,
    TYPE_ANNOTATIONS,
    VIEW_ID_STATE,
    PAYLOAD_ANNOTATIONS,
    SUBOBJECTS,
    ENTRY_POINTS,
    ROOT_SIGNATURE,
    COUNTERS,
];

/// The keys of one kind of tag-and-value list.
trait Tag: Copy {
    fn from_tag(tag: u32) -> Option<Self>;
    fn tag(self) -> u32;
    fn label(self) -> &'static str;
}

macro_rules! tags {
    (enum $name:ident { $($variants:tt)* }) => {
        dxil_ir::coded_enum! { enum $name { $($variants)* } }

        impl super::Tag for $name {
            fn from_tag(tag: u32) -> Option<Self> {
                Self::from_code(tag.into())
            }

            fn tag(self) -> u32 {
                self.code()
            }

            fn label(self) -> &'static str {
                self.name()
            }
        }
    };
}

use tags;

impl Shader {
    /// Decodes the module's `dx.*` metadata, and takes out the lists that the facts stand for.
    pub fn load(mut module: Module) -> std::result::Result<Self, LoadError> {
        let facts = Facts::decode(&module.cx)?;
        Facts::erase(&mut module.cx);
        Ok(Self { module, facts })
    }

    /// The module, with the facts as its metadata: the inverse of [`load`](Self::load).
    pub fn into_module(mut self) -> Module {
        self.facts.encode(&mut self.module.cx);
        self.module
    }

    /// The same, with the annotations that DXC keeps only in `STAT`: for a file that holds nothing but this module.
    pub fn into_whole_module(mut self) -> Module {
        self.facts.encode_as(&mut self.module.cx, Form { has_all_reflection: true, ..self.facts.own_form() });
        self.module
    }

    /// Lends the module of [`into_module`](Self::into_module) to `read`, such as a writer or a printer, without a copy.
    pub fn with_module<T>(&mut self, read: impl FnOnce(&Module) -> T) -> T {
        self.facts.encode(&mut self.module.cx);
        let result = read(&self.module);
        Facts::erase(&mut self.module.cx);
        result
    }
}

impl Facts {
    /// What a module's metadata says.
    pub fn decode(cx: &Context) -> std::result::Result<Self, LoadError> {
        decode(cx).map_err(|error| *error)
    }

    /// Removes the named lists that facts stand for.
    pub fn erase(cx: &mut Context) {
        cx.metadata.named.retain(|list| !LISTS.contains(&&*list.name));
    }

    /// Writes the facts as the metadata of their module. What [`validator`](Self::validator) would not know is left
    /// out, and so are the annotations of removed functions.
    pub fn encode(&self, cx: &mut Context) {
        self.encode_as(cx, self.own_form());
    }

    fn own_form(&self) -> Form<'_> {
        Form {
            validator: self.validator,
            has_all_reflection: false,
            has_pipeline_objects: true,
            counters: &self.counters,
        }
    }

    pub(crate) fn encode_as(&self, cx: &mut Context, form: Form<'_>) {
        let Form { validator, has_all_reflection, has_pipeline_objects, counters } = form;
        let encoder = &mut Encoder { cx, facts: self, validator, has_all_reflection };
        let (model, is_dxil) = (self.shader_model, self.phase == Phase::Dxil);
        let resources = self.resources.encode(encoder);
        let has_view_id_state = validator.at_least(1, 1) && !matches!(self.stage, Stage::Library | Stage::Compute);
        let view_id_state = (self.view_id_state.as_ref())
            .filter(|words| has_view_id_state && words.iter().any(|&word| word != 0))
            .and_then(|words| encoder.array(Type::I32, words));
        let subobjects = self.subobjects.iter().filter(|_| has_pipeline_objects);
        let subobjects = list(SUBOBJECTS, subobjects.map(|subobject| subobject.encode(encoder)));
        let root_signature = self.root_signature.iter().filter(|_| has_pipeline_objects);
        let root_signature = list(ROOT_SIGNATURE, root_signature.map(|bytes| encoder.array(Type::I8, bytes)));
        let counters = non_empty(counters).and_then(|counters| {
            encoder.tuple_of(counters.iter().flat_map(|(name, count)| [name as &dyn Encode, count]))
        });

        // DXC's order. In a high-level module the carried lists stand between the two groups.
        let (early_subobjects, late_subobjects) = if is_dxil { (subobjects, None) } else { (None, subobjects) };
        let first = [
            list(VERSION, [self.dxil_version.encode(encoder)]),
            list(VALIDATOR, [validator.encode(encoder)]),
            list(SHADER_MODEL, [encoder.tuple(&[&self.stage.name(), &model.major, &model.minor])]),
            list(RESOURCES, [resources.filter(|_| is_dxil)]),
            list(TYPE_ANNOTATIONS, annotation::encode_types(encoder)),
            list(VIEW_ID_STATE, [view_id_state]),
            list(PAYLOAD_ANNOTATIONS, [annotation::encode_payloads(encoder)]),
            early_subobjects,
            list(ENTRY_POINTS, entry::encode(encoder, resources)),
        ];
        let last = [root_signature, late_subobjects, list(COUNTERS, [counters])];
        Self::erase(cx);
        let named = &mut cx.metadata.named;
        let at = named.iter().position(|list| list.name == FUNCTION_PROPERTIES).unwrap_or(named.len());
        named.splice(at..at, first.into_iter().flatten());
        named.extend(last.into_iter().flatten());
    }
}

/// How the modules of one shader differ in their metadata.
pub(crate) struct Form<'a> {
    pub validator: Version,
    /// Whether it also has the annotations that are newer than its shader model.
    pub has_all_reflection: bool,
    /// Whether the root signature and the subobjects are in the module, rather than in parts of a container.
    pub has_pipeline_objects: bool,
    pub counters: &'a [(String, u32)],
}

/// The list of the nodes that there are, unless there is none.
fn list(name: &str, nodes: impl IntoIterator<Item = Option<Meta>>) -> Option<NamedMetadata> {
    let nodes: Vec<_> = nodes.into_iter().flatten().collect();
    (!nodes.is_empty()).then(|| NamedMetadata { name: name.to_owned(), nodes })
}

fn decode(cx: &Context) -> Result<Facts> {
    let mut decoder = Decoder::new(cx);
    let mut facts = decode_profile(&decoder.required(SHADER_MODEL)?.sole()?)?;
    decoder.shader_model = facts.shader_model;
    facts.dxil_version = decoder.required(VERSION)?.sole()?.get()?;
    facts.validator = decoder.list(VALIDATOR).map_or(Ok(Version::new(1, 0)), |list| list.sole()?.get())?;
    if cx.metadata.named(FUNCTION_PROPERTIES).is_some() {
        facts.phase = Phase::HighLevel;
        facts.has_unknown_opcodes = crate::high_level::is_from_old_compiler(cx);
    }
    // `dx.resources` only repeats what the first entry point has.
    entry::decode(&decoder.required(ENTRY_POINTS)?, &mut facts)?;
    if let Some(list) = decoder.list(TYPE_ANNOTATIONS) {
        annotation::decode_types(&list, &mut facts.annotations)?;
    }
    if let Some(list) = decoder.list(PAYLOAD_ANNOTATIONS) {
        facts.annotations.payloads = annotation::decode_payloads(&list)?;
    }
    if let Some(list) = decoder.list(VIEW_ID_STATE) {
        let words = list.sole()?.sole()?.array(Type::I32, |bits| bits as u32)?;
        facts.view_id_state = Some(words).filter(|words| words.iter().any(|&word| word != 0));
    }
    if let Some(list) = decoder.list(ROOT_SIGNATURE) {
        facts.root_signature = Some(list.sole()?.blob()?);
    }
    if let Some(list) = decoder.list(SUBOBJECTS) {
        facts.subobjects = list.get()?;
    }
    if let Some(list) = decoder.list(COUNTERS) {
        let node = list.sole()?;
        let counters = node.pairs(node.items()?)?.map(|(name, count)| Ok((name.get()?, count.get()?)));
        facts.counters = counters.collect::<Result<_>>()?;
    }
    facts.flaws = decoder.flaws.take();
    Ok(facts)
}

fn decode_profile(node: &Item<'_>) -> Result<Facts> {
    let [prefix, major, minor] = node.fields(["stage", "major version", "minor version"])?;
    let (prefix, model) = (prefix.get::<String>()?, Version::new(major.get()?, minor.get()?));
    match Stage::from_name(&prefix).filter(|stage| stage.has_profile(model)) {
        Some(stage) => Ok(Facts::new(stage, model)),
        None => Err(node.error(format_args!("`{prefix}_{}_{}` is no DXIL target profile", model.major, model.minor))),
    }
}
