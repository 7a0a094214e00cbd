//! From a container, and perhaps its PDB, to a [`Program`].

use dxil_ir::{Body, Module, Value};
use dxil_shader::Shader;

use super::mend::mend;
use super::{Carried, Original, Program, same_code, source_lists};
use crate::{Container, Error, FourCC, Pdb, Result, rdat};

/// Where a program's debug information comes from.
#[derive(Clone, Debug, Default)]
pub enum DebugInput {
    /// From the container, if it has any.
    #[default]
    Embedded,
    /// From this PDB, which must be the shader's.
    Pdb(Pdb),
    /// From nowhere. What the container has is dropped unread.
    Strip,
}

impl Container<'_> {
    /// The module in the part of this name: `DXIL`, `ILDB` or `STAT`. It is not verified.
    pub fn module(&self, name: FourCC) -> Result<Module> {
        dxil_bitcode::read(self.code(name)?.bitcode).map_err(|error| Error::Bitcode(error).in_part(name))
    }

    /// The shader in the part of this name, as it is there. It is not verified.
    pub fn shader(&self, name: FourCC) -> Result<Shader> {
        Shader::load(self.module(name)?).map_err(|error| Error::Metadata(error).in_part(name))
    }

    /// Whether `STAT` is a module. In containers converted from DXBC it is a table of numbers.
    fn has_reflection_module(&self) -> bool {
        self.code(FourCC::STAT).is_ok()
    }
}

impl Program {
    /// Reads a container, with the debug information in it.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::load_with(bytes, DebugInput::Embedded)
    }

    /// Reads a container, with the debug information from `debug`.
    pub fn load_with(bytes: &[u8], debug: DebugInput) -> Result<Self> {
        let container = Container::parse(bytes)?.into_owned();
        let mut carried = Carried { trailer: bytes[container.size()..].to_vec(), container, ..Carried::default() };
        let mut shader = verified_shader(&carried.container, FourCC::DXIL)?;
        carried.choose_debug_input(debug)?;

        let mut original = Original { facts: shader.facts.clone(), module: None };
        let own_reflection = Reflection::of(&shader);
        let holders = || carried.pdb.iter().map(|pdb| &pdb.container).chain([&carried.container]);
        if let Some(holder) = holders().find(|holder| holder.part(FourCC::ILDB).is_some()) {
            let debug = verified_shader(holder, FourCC::ILDB)?;
            if let Some(difference) = same_code::difference(&shader, &debug) {
                return Err(Error::StaleDebugInfo(difference));
            }
            original.module = Some(std::mem::replace(&mut shader, debug).module);
            if let Some(sources) = carried.pdb.as_ref().map(Pdb::sources).transpose()?.flatten() {
                source_lists::fill(&mut shader.module.cx.metadata, &sources);
            }
        }
        // Reflection of other bindings, as a tool that rebinds leaves it, cannot be updated. It stays as it is.
        let reflection = holders().find(|holder| holder.has_reflection_module()).map(|it| it.shader(FourCC::STAT));
        let is_adopted = reflection.transpose()?.is_some_and(|reflection| shader.adopt_reflection(reflection).is_ok());
        carried.reflection.in_own_part = is_adopted && carried.container.has_reflection_module();
        carried.reflection.in_code = Reflection::of(&shader) == own_reflection;

        shader.facts.root_signature = carried.container.part(FourCC::RTS0).map(<[u8]>::to_vec);
        if let Some(part) = carried.container.part(FourCC::RDAT) {
            shader.facts.subobjects = rdat::read_subobjects(part)?;
        }
        Ok(Self { shader, original: Some(original), carried })
    }
}

impl Carried {
    fn choose_debug_input(&mut self, debug: DebugInput) -> Result<()> {
        let private = self.container.part(FourCC::PRIV).and_then(|part| Pdb::parse(part).ok());
        self.pdb = private.filter(|pdb| pdb.describes(&self.container));
        self.pdb_is_private = self.pdb.is_some();
        match debug {
            DebugInput::Embedded => {}
            DebugInput::Pdb(pdb) if pdb.describes(&self.container) => self.pdb = Some(pdb),
            DebugInput::Pdb(pdb) => {
                return Err(Error::WrongPdb { pdb: pdb.hash, shader: self.container.shader_hash()?.digest });
            }
            DebugInput::Strip => {
                self.container.remove(FourCC::ILDB);
                if self.pdb.take().is_some() {
                    self.container.remove(FourCC::PRIV);
                }
                self.pdb_is_private = false;
            }
        }
        Ok(())
    }
}

fn verified_shader(container: &Container, name: FourCC) -> Result<Shader> {
    verify(container.module(name)?).map_err(|error| error.in_part(name))
}

/// The shader of a module that passes may be run on.
pub(super) fn verify(mut module: Module) -> Result<Shader> {
    mend(&mut module);
    if let Err(errors) = dxil_ir::verify(&module) {
        return Err(Error::InvalidCode { first: errors[0].to_string(), count: errors.len() });
    }
    Shader::load(module).map_err(Error::Metadata)
}

/// How much a shader says of names and types. Stripping lessens at least one of these.
#[derive(PartialEq)]
struct Reflection {
    annotations: usize,
    resource_names: usize,
    has_local_names: bool,
    variables: usize,
}

impl Reflection {
    fn of(Shader { module, facts }: &Shader) -> Self {
        Self {
            annotations: facts.annotations.structs.len() + facts.annotations.functions.len(),
            resource_names: facts.resources.iter().filter(|resource| !resource.name.is_empty()).count(),
            has_local_names: module.bodies.iter().any(|(_, body)| has_local_names(body)),
            variables: module.cx.globals.variables().count(),
        }
    }
}

/// Whether a block or an instruction has a name. Arguments keep theirs in any case.
fn has_local_names(body: &Body) -> bool {
    let mut values = body.blocks().map(Value::from).chain(body.all_insts().map(Value::from));
    body.has_names() && values.any(|value| body.name(value).is_some())
}
