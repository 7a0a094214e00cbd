//! From a file's bytes to a program.

use dxil_container::{Container, DebugInput, FourCC, Pdb, Program};
use dxil_ir::Module;
use dxil_shader::Shader;
use dxil_text::Listing;

use crate::{Error, Format, Result, Signing};

/// Reads and verifies a container, bitcode or text. Only a container can take its debug information from a PDB.
///
/// A signed container has to match its hash: damage that still decodes would otherwise come out freshly signed.
pub fn load(bytes: &[u8], debug: DebugInput) -> Result<Program> {
    // Decoding comes first, since its errors say where the damage is.
    let program = decode(bytes, debug)?;
    let is_damaged = Container::parse(bytes).is_ok_and(|container| Signing::of(&container, bytes) == Signing::Wrong);
    if is_damaged { Err(Error::WrongHash) } else { Ok(program) }
}

/// The same as [`load`], whatever the hash says.
pub(crate) fn decode(bytes: &[u8], debug: DebugInput) -> Result<Program> {
    match Format::detect(bytes)? {
        Format::Container => Ok(Program::load_with(bytes, debug)?),
        Format::Pdb => Err(Error::PdbAlone),
        _ if matches!(debug, DebugInput::Pdb(_)) => Err(Error::PdbOfModule),
        Format::Bitcode | Format::Text => {
            let mut module = read_module(bytes, None)?;
            dxil_container::mend(&mut module);
            verify(&module).map_err(Error::IllFormed)?;
            let mut shader = Shader::load(module)?;
            if matches!(debug, DebugInput::Strip) {
                shader.strip_debug_info();
            }
            Ok(Program::from_shader(shader))
        }
    }
}

/// The module in a file of any [`Format`], just as it is there: not verified, and perhaps no shader.
///
/// Of a container's or PDB's modules it is `part`, or else the first of `ILDB`, `DXIL` and `STAT`.
pub fn read_module(bytes: &[u8], part: Option<FourCC>) -> Result<Module> {
    let container = match Format::detect(bytes)? {
        Format::Container => Container::parse(bytes)?,
        Format::Pdb => Pdb::parse(bytes)?.container,
        _ if part.is_some() => return Err(Error::NoParts),
        Format::Bitcode => return Ok(dxil_bitcode::read(bytes)?),
        Format::Text => return Ok(dxil_text::parse_bytes(bytes)?),
    };
    Ok(container.module(part.unwrap_or_else(|| fullest_module(&container)))?)
}

/// `DXIL` if there is no module at all, so that this is the part reported missing.
pub(crate) fn fullest_module(container: &Container) -> FourCC {
    let with_code = [FourCC::ILDB, FourCC::DXIL].into_iter().find(|&name| container.part(name).is_some());
    with_code.or(container.code(FourCC::STAT).ok().map(|_| FourCC::STAT)).unwrap_or(FourCC::DXIL)
}

/// Runs the verifier, and shows the instruction behind each of the first few problems.
pub(crate) fn verify(module: &Module) -> Result<(), String> {
    const SHOWN: usize = 10;

    dxil_ir::verify(module).map_err(|errors| {
        let listing = Listing::new(module);
        let shown = errors.iter().take(SHOWN).map(|error| match error.function.zip(error.inst) {
            Some((func, inst)) => format!("{error}\n    {}", listing.instruction(func, inst)),
            None => error.to_string(),
        });
        let more = (errors.len() > SHOWN).then(|| format!("and {} more", errors.len() - SHOWN));
        shown.chain(more).collect::<Vec<_>>().join("\n  ")
    })
}
