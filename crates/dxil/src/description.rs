//! What is in a file, as plain data that serializes.

use dxil_container::{Container, DebugInput, FourCC, Pdb};
use dxil_shader::{Binding, EntryPoint, Phase, Resource, Shader, SignatureElement, Version};
use serde::Serialize;

use crate::{Format, Result, Signing, loading};

/// Describes a container, bitcode, text or PDB.
pub fn describe(input: &[u8]) -> Result<Description> {
    let format = Format::detect(input)?;
    // Stripped, because debug information adds nothing here and may be stale.
    let own_shader = || loading::decode(input, DebugInput::Strip).map(|program| program.into_shader());
    let (container, shader) = match format {
        Format::Bitcode | Format::Text => (None, Some(own_shader()?)),
        Format::Container => {
            let container = Container::parse(input)?;
            let is_root_signature = container.parts.iter().map(|part| part.name).eq([FourCC::RTS0]);
            (Some(container), (!is_root_signature).then(own_shader).transpose()?)
        }
        Format::Pdb => {
            let container = Pdb::parse(input)?.container;
            let shader = container.shader(loading::fullest_module(&container))?;
            (Some(container), Some(shader))
        }
    };
    let parts = container.iter().flat_map(|container| &container.parts);
    Ok(Description {
        format: format.name(),
        bytes: input.len(),
        signing: container
            .as_ref()
            .filter(|_| format == Format::Container)
            .map(|container| Signing::of(container, input)),
        hash: container.as_ref().and_then(|container| container.shader_hash().ok()).map(|hash| hash.digest.to_string()),
        pdb_name: container.as_ref().map(Container::pdb_name).transpose()?.flatten().map(|name| name.0),
        parts: parts
            .map(|part| PartDescription {
                name: part.name.to_string(),
                bytes: part.data.len(),
                holds: part.name.meaning(),
            })
            .collect(),
        shader: shader.as_ref().map(ShaderDescription::of),
    })
}

/// What is in a file.
#[derive(Clone, Debug, Serialize)]
pub struct Description {
    /// The [name](Format::name) of its format.
    pub format: &'static str,
    /// Its size.
    pub bytes: usize,
    /// Whether a container is signed.
    pub signing: Option<Signing>,
    /// The hash that tools know the shader by.
    pub hash: Option<String>,
    /// Where debuggers look for its PDB.
    pub pdb_name: Option<String>,
    /// The parts of a container or PDB.
    pub parts: Vec<PartDescription>,
    /// `None` for a container with only a root signature.
    pub shader: Option<ShaderDescription>,
}

/// A part of a container.
#[derive(Clone, Debug, Serialize)]
pub struct PartDescription {
    /// Its four characters.
    pub name: String,
    /// Its size.
    pub bytes: usize,
    /// What such a part holds.
    pub holds: Option<&'static str>,
}

/// A shader's target, size and interface.
#[derive(Clone, Debug, Serialize)]
pub struct ShaderDescription {
    /// Such as `ps_6_6`.
    pub profile: String,
    /// Whether it has yet to be lowered to DXIL.
    pub high_level: bool,
    /// The validator version that it is meant for.
    pub validator: String,
    /// The shader flags that are set.
    pub flags: Vec<String>,
    /// How many functions it defines.
    pub functions: usize,
    /// How many blocks they have.
    pub blocks: usize,
    /// How many instructions, without debug records.
    pub instructions: usize,
    /// Its entry points.
    pub entry_points: Vec<EntryDescription>,
    /// Its resources.
    pub bindings: Vec<BindingDescription>,
    /// The names of a library's subobjects.
    pub subobjects: Vec<String>,
}

impl ShaderDescription {
    fn of(Shader { module, facts }: &Shader) -> Self {
        Self {
            profile: match facts.shader_model {
                Version::OFFLINE_LIBRARY => format!("{}_6_x", facts.stage),
                Version { major, minor } => format!("{}_{major}_{minor}", facts.stage),
            },
            high_level: facts.phase == Phase::HighLevel,
            validator: facts.validator.to_string(),
            flags: facts.flags.iter_names().map(|(name, _)| name.to_lowercase()).collect(),
            functions: module.bodies.iter().count(),
            blocks: module.bodies.iter().map(|(_, body)| body.blocks().count()).sum(),
            instructions: module.instruction_count(),
            entry_points: facts.entry_points.iter().map(EntryDescription::of).collect(),
            bindings: facts.resources.iter().map(BindingDescription::of).collect(),
            subobjects: facts.subobjects.iter().map(|subobject| subobject.name.clone()).collect(),
        }
    }
}

/// An entry point and its signatures.
#[derive(Clone, Debug, Serialize)]
pub struct EntryDescription {
    /// Its name.
    pub name: String,
    /// Such as `ps` or `closesthit`.
    pub stage: &'static str,
    /// `[numthreads]`.
    pub threads: Option<[u32; 3]>,
    /// What the previous stage gives.
    pub inputs: Vec<ElementDescription>,
    /// What the next stage gets.
    pub outputs: Vec<ElementDescription>,
    /// What passes for each patch, or each primitive of a mesh.
    pub patch_constants: Vec<ElementDescription>,
}

impl EntryDescription {
    fn of(entry: &EntryPoint) -> Self {
        let describe = |elements: &[SignatureElement]| elements.iter().map(ElementDescription::of).collect();
        Self {
            name: entry.name.clone(),
            stage: entry.stage.name(),
            threads: entry.threads,
            inputs: describe(&entry.signatures.input),
            outputs: describe(&entry.signatures.output),
            patch_constants: describe(&entry.signatures.patch_constant),
        }
    }
}

/// One semantic of a signature.
#[derive(Clone, Debug, Serialize)]
pub struct ElementDescription {
    /// The semantic, without its index.
    pub semantic: String,
    /// The semantic's index for each row.
    pub indices: Vec<u32>,
    /// Such as `f32`.
    pub component_type: &'static str,
    /// How many components each row has.
    pub columns: u8,
    /// The first register, if it is packed into one.
    pub register: Option<u32>,
    /// The first component there.
    pub component: Option<u8>,
    /// Such as `linear`.
    pub interpolation: &'static str,
}

impl ElementDescription {
    fn of(element: &SignatureElement) -> Self {
        Self {
            semantic: element.name.clone(),
            indices: element.indices.clone(),
            component_type: element.component_type.name(),
            columns: element.columns,
            register: element.start_row,
            component: element.start_column,
            interpolation: element.interpolation.name(),
        }
    }
}

/// A resource and its registers.
#[derive(Clone, Debug, Serialize)]
pub struct BindingDescription {
    /// Its name; empty if reflection was stripped.
    pub name: String,
    /// Such as `Texture2D`.
    pub kind: &'static str,
    /// The letter of its registers: `t`, `u`, `b` or `s`.
    pub class: &'static str,
    /// The first register; `None` until one is allocated.
    pub register: Option<u32>,
    /// The register space; `None` until one is allocated.
    pub space: Option<u32>,
    /// How many registers; `None` for an array without a size.
    pub count: Option<u32>,
}

impl BindingDescription {
    fn of(resource: &Resource) -> Self {
        let Binding { space, register, count } = resource.binding;
        let stated = |number: u32| (number != u32::MAX).then_some(number);
        Self {
            name: resource.name.clone(),
            kind: resource.properties.kind.name(),
            class: resource.properties.class.name(),
            register: stated(register),
            space: stated(space),
            count: stated(count),
        }
    }
}
