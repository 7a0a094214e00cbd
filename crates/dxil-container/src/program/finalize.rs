//! From a [`Program`] to its parts: derive, encode, write the debug module, strip, hash.

use dxil_ir::Module;
use dxil_shader::{Facts, Phase, Shader, Side, Subobject};

use super::debug_output::{PdbLink, Places, new_hash};
use super::{Carried, Finalized, Original, PdbFile, Program, ReflectionPlaces, SaveOptions, source_lists};
use crate::encode;
use crate::parts::{Code, PdbName, ProgramHeader};
use crate::{Container, Digest, Error, FourCC, Pdb, Result, derive, rdat};

impl Program {
    /// Brings everything that is derived from the code up to date, and writes the parts.
    pub fn finalize(self, options: &SaveOptions) -> Result<Finalized> {
        if self.shader.facts.phase != Phase::Dxil {
            return Err(Error::HighLevel);
        }
        let places = Places::choose(&self, options)?;
        let Self { mut shader, original, carried } = self;
        let Carried { mut container, mut trailer, pdb, pdb_is_private, reflection } = carried;
        let mut pdb = places.has_pdb().then(|| pdb.unwrap_or_default());
        let (old_link, is_changed) = (PdbLink::of(&container), original.is_none());
        container.digest = Digest::UNSIGNED;

        if is_changed || !places.embedded {
            container.remove(FourCC::ILDB);
        }
        let needs = is_changed.then(|| derive::update(&mut shader));
        if let Some(needs) = &needs {
            trailer.clear();
            pdb.iter_mut().for_each(|pdb| pdb.container.remove(FourCC::ILDB));
            if shader.facts.is_library() {
                container.set(FourCC::RDAT, rdat::write(&shader, needs));
            } else {
                container.set_or_remove(FourCC::RTS0, shader.facts.root_signature.clone());
            }
        }
        if shader.debug_info().is_present() {
            write_debug_modules(&mut shader, places.embedded.then_some(&mut container), pdb.as_mut());
        }
        if let Some(needs) = &needs {
            write_stripped_modules(&mut shader, reflection, &mut container, pdb.as_mut());
            write_interface(&shader, needs, &mut container);
        }
        if let Some(Original { facts, module }) = original {
            shader = Shader { module: module.unwrap_or(shader.module), facts };
        }

        let name = pdb_name(options, old_link, &container, places, is_changed)?;
        if let Some(name) = name.as_ref().filter(|_| shader.facts.validator.at_least(1, 1)) {
            write_pdb_name(name, &mut container)?;
        }

        if pdb_is_private && !places.private_pdb {
            container.remove(FourCC::PRIV);
        }
        let mut file = None;
        if let Some((mut pdb, PdbName(name))) = pdb.zip(name) {
            pdb.pair_with(&container)?;
            if places.pdb_file {
                file = Some(PdbFile { name, bytes: pdb.to_bytes()? });
            } else if is_changed {
                container.set(FourCC::PRIV, pdb.to_bytes()?);
            }
        }
        Ok(Finalized { shader, container, trailer, pdb: file })
    }

    /// The program as one module, up to date. Reflection, root signature and subobjects are in its metadata.
    pub fn into_module(mut self) -> Module {
        if self.is_changed() {
            derive::update(&mut self.shader);
        }
        self.shader.into_whole_module()
    }
}

/// Writes the parts that the runtime reads in place of the stripped module.
fn write_interface(shader: &Shader, needs: &derive::Needs, container: &mut Container) {
    let facts = &shader.facts;
    container.set(FourCC::SFI0, encode::features(facts).to_vec());
    if facts.is_library() {
        return;
    }
    for side in Side::ALL {
        let is_empty = facts.entry_points.iter().all(|entry| entry.signatures[side].is_empty());
        let part = encode::signature_like(facts, side, container.part(FourCC::of_signature(side)).unwrap_or_default());
        container.set_or_remove(FourCC::of_signature(side), (side != Side::Patch || !is_empty).then_some(part));
    }
    container.set(FourCC::PSV0, encode::pipeline_state(shader, needs).to_bytes());
}

/// The name that leads debuggers to the PDB, if the container is to have one.
fn pdb_name(
    options: &SaveOptions,
    old: Option<PdbLink>,
    container: &Container,
    places: Places,
    is_changed: bool,
) -> Result<Option<PdbName>> {
    let hash = || container.shader_hash().map(|hash| hash.digest);
    Ok(match (&options.pdb_name, old) {
        (Some(name), _) => Some(PdbName(name.clone())),
        (None, Some(link)) => Some(link.renamed(hash()?, places)),
        _ if places.has_pdb() || places.embedded && is_changed => Some(PdbName::of_hash(hash()?)),
        _ => None,
    })
}

/// Leaves a part that has the right name as it is, whatever its padding.
fn write_pdb_name(name: &PdbName, container: &mut Container) -> Result<()> {
    if !container.pdb_name().is_ok_and(|old| old.as_ref() == Some(name)) {
        container.set(FourCC::ILDN, name.to_bytes()?);
    }
    Ok(())
}

/// The root signature and the subobjects. A container has them in parts, so only the module in a PDB keeps them.
fn take_pipeline_objects(facts: &mut Facts) -> (Option<Vec<u8>>, Vec<Subobject>) {
    (facts.root_signature.take(), std::mem::take(&mut facts.subobjects))
}

/// Gives an `ILDB` part to each of the two that lacks one.
fn write_debug_modules(shader: &mut Shader, container: Option<&mut Container>, pdb: Option<&mut Pdb>) {
    let debug_part = |shader: &mut Shader| code_part(&shader.with_module(dxil_bitcode::write), &shader.facts);
    if let Some(container) = container.filter(|container| container.part(FourCC::ILDB).is_none()) {
        let objects = take_pipeline_objects(&mut shader.facts);
        container.set(FourCC::ILDB, debug_part(shader));
        (shader.facts.root_signature, shader.facts.subobjects) = objects;
    }
    if let Some(pdb) = pdb.filter(|pdb| !pdb.has(FourCC::ILDB)) {
        if pdb.has(FourCC::SRCI) {
            source_lists::blank(&mut shader.module.cx.metadata);
        }
        pdb.container.set(FourCC::ILDB, debug_part(shader));
    }
}

/// Writes `STAT`, `DXIL` and `HASH`, and leaves the shader as `DXIL` has it.
fn write_stripped_modules(
    shader: &mut Shader,
    reflection: ReflectionPlaces,
    container: &mut Container<'static>,
    mut pdb: Option<&mut Pdb>,
) {
    take_pipeline_objects(&mut shader.facts);
    shader.strip_debug_info();
    let of_pdb = pdb.as_mut().filter(|pdb| pdb.has(FourCC::STAT)).map(|pdb| &mut pdb.container);
    let holders: Vec<_> = reflection.in_own_part.then_some(&mut *container).into_iter().chain(of_pdb).collect();
    if !holders.is_empty() {
        let part = code_part(&dxil_bitcode::write(&shader.reflection_module()), &shader.facts);
        holders.into_iter().for_each(|holder| holder.set(FourCC::STAT, part.clone()));
    }
    if !reflection.in_code {
        shader.strip_reflection();
    }

    let code = shader.with_module(dxil_bitcode::write);
    if shader.facts.validator.at_least(1, 5) || container.part(FourCC::HASH).is_some() {
        let debug = container.code(FourCC::ILDB).ok().or_else(|| pdb?.container.code(FourCC::ILDB).ok());
        let hash = new_hash(container, &code, debug);
        container.set(FourCC::HASH, hash.to_bytes());
    }
    container.set(FourCC::DXIL, code_part(&code, &shader.facts));
}

fn code_part(bitcode: &[u8], facts: &Facts) -> Vec<u8> {
    let Facts { stage, shader_model, dxil_version, .. } = *facts;
    let header = ProgramHeader {
        stage: stage.code() as u16,
        shader_model: (shader_model.major, shader_model.minor),
        dxil_version: (dxil_version.major, dxil_version.minor),
    };
    Code { header, bitcode }.to_bytes()
}
