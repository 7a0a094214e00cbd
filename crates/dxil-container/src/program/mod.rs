//! A shader with all that its container or PDB held.
//!
//! DXC stores up to three copies of a module: `DXIL`, stripped for the driver; `STAT`, with names and types but no
//! code; and `ILDB`, with everything. Loading merges them into one [`Shader`], with the root signature and the
//! subobjects, and verifies its IR. Finalizing splits that up again, as the input was split.

mod debug_output;
mod finalize;
mod finalized;
mod load;
mod mend;
mod same_code;
pub(crate) mod source_lists;

use dxil_ir::Module;
use dxil_shader::{Facts, Shader, Version, debug};

pub use debug_output::{DebugOutput, SaveOptions};
pub use finalized::{Finalized, PdbFile, Saved};
pub use load::DebugInput;
pub use mend::mend;

use crate::{Container, Pdb, Result, Sources};

/// A shader with all that its container or PDB held. Unless it is changed, it is saved as the bytes that it came in.
#[derive(Clone, Debug)]
pub struct Program {
    shader: Shader,
    /// `None` once the shader is changed.
    original: Option<Original>,
    carried: Carried,
}

/// The shader as the `DXIL` part has it, which is what the validator must judge while that part stays.
#[derive(Clone, Debug)]
struct Original {
    facts: Facts,
    /// `None` if it is the program's own module, and no debug module took its place.
    module: Option<Module>,
}

/// What the input held besides the shader, and where it kept what.
#[derive(Clone, Debug, Default)]
struct Carried {
    /// Empty if the input was a bare module.
    container: Container<'static>,
    /// What followed the container in its file.
    trailer: Vec<u8>,
    pdb: Option<Pdb>,
    /// Whether the PDB was the `PRIV` part (`dxc -Qpdb_in_private`).
    pdb_is_private: bool,
    reflection: ReflectionPlaces,
}

/// Where a container keeps names and types.
#[derive(Clone, Copy, Debug, Default)]
struct ReflectionPlaces {
    /// In `STAT`.
    in_own_part: bool,
    /// In `DXIL`: that part had all that the shader has.
    in_code: bool,
}

impl From<Shader> for Program {
    fn from(shader: Shader) -> Self {
        Self::from_shader(shader)
    }
}

impl Program {
    /// The program of a bare module. Its container will be laid out as DXC's is by default.
    pub fn from_module(module: Module) -> Result<Self> {
        load::verify(module).map(Self::from_shader)
    }

    /// The program of a bare shader. Its container will be laid out as DXC's is by default.
    pub fn from_shader(shader: Shader) -> Self {
        // The linker's input, `lib_6_x`, needs its reflection beside its code.
        let in_code = shader.facts.shader_model == Version::OFFLINE_LIBRARY;
        let carried = Carried { reflection: ReflectionPlaces { in_own_part: true, in_code }, ..Carried::default() };
        Self { shader, original: None, carried }
    }

    /// The shader, with its reflection, debug information, root signature and subobjects.
    pub fn shader(&self) -> &Shader {
        &self.shader
    }

    /// The shader, which from now on counts as changed.
    pub fn shader_mut(&mut self) -> &mut Shader {
        self.mark_changed();
        &mut self.shader
    }

    /// Runs `edit`, which gives its result and says whether it changed the shader.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Shader) -> (T, bool)) -> T {
        let (result, is_changed) = edit(&mut self.shader);
        if is_changed {
            self.mark_changed();
        }
        result
    }

    /// Has the shader encoded afresh when it is saved.
    pub fn mark_changed(&mut self) {
        self.original = None;
    }

    /// Whether the shader will be encoded afresh.
    pub fn is_changed(&self) -> bool {
        self.original.is_none()
    }

    /// Whether the shader has debug information, if only line tables.
    pub fn has_debug_info(&self) -> bool {
        self.shader.debug_info().is_present()
    }

    /// The container that it came from; one without parts for a bare module.
    pub fn container(&self) -> &Container<'static> {
        &self.carried.container
    }

    /// The PDB that it came with.
    pub fn pdb(&self) -> Option<&Pdb> {
        self.carried.pdb.as_ref()
    }

    /// Runs `edit` on the shader with the sources of its PDB embedded. They are not saved with it.
    pub fn edit_with_sources<T>(&mut self, edit: impl FnOnce(&mut Shader) -> T) -> Result<T> {
        let lists = self.shader.module.cx.metadata.named.clone();
        self.embed_sources()?;
        let result = edit(self.shader_mut());
        self.shader.module.cx.metadata.named = lists;
        Ok(result)
    }

    /// The shader with the sources of its PDB embedded, for reports that quote them.
    pub fn into_shader_with_sources(mut self) -> Result<Shader> {
        self.embed_sources()?;
        Ok(self.shader)
    }

    fn embed_sources(&mut self) -> Result<()> {
        let Some(Sources { files, options }) = self.pdb().map(Pdb::sources).transpose()?.flatten() else {
            return Ok(());
        };
        let files: Vec<_> = files.iter().map(|it| debug::SourceFile { name: &it.name, text: &it.content }).collect();
        let arguments = options.into_iter().flat_map(|(name, value)| [format!("-{name}"), value]);
        let arguments: Vec<_> = arguments.filter(|argument| !matches!(&**argument, "" | "-")).collect();
        debug::embed_sources(&mut self.shader.module.cx.metadata, &files, &arguments);
        Ok(())
    }

    /// The shader alone.
    pub fn into_shader(self) -> Shader {
        self.shader
    }
}
