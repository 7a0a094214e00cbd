//! `IDxcAssembler`.

use dxil::validator::{validate_finalized, validate_preamble};
use dxil::{DebugInput, SaveOptions};
use dxil_com::{AssemblerMethods, AssemblerTable, Class, Failure, IDxcBlob, In, ResultOut, Status, Table};

use crate::blob::Blob;
use crate::outcome::Outcome;
use crate::{object, text};

pub struct Assembler;

// SAFETY: the table is this type's.
unsafe impl Class for Assembler {
    const TABLES: &'static [Table] = &[AssemblerTable::table::<Self>()];
}

impl AssemblerMethods for Assembler {
    unsafe fn assemble_to_container(&self, module: In<IDxcBlob>, result: ResultOut) -> Status {
        result.fill(|| {
            object(match assemble(&text::content(module.get()?)) {
                Ok(container) => Outcome::success(object(container)?),
                Err(error) => Outcome::failure(Failure::FAIL, format!("error: {error}\n"), None),
            })
        })
    }
}

/// The container is unsigned, valid or not. Its next stop is the validator, which would have to decode it again, so the
/// rules are asked now and the blob remembers if it kept them.
fn assemble(module: &[u8]) -> dxil::Result<Blob> {
    let mut program = dxil::load(dxil::dxopt::bare_module(module), DebugInput::Embedded)?;
    program.mark_changed();
    let has_valid_preamble = validate_preamble(&program.shader().module).is_valid();
    let finalized = program.finalize(&SaveOptions::default())?;
    let is_valid = has_valid_preamble && validate_finalized(&finalized).is_valid();
    let container = finalized.into_unsigned()?.container;
    Ok(if is_valid { Blob::valid_container(container) } else { Blob::binary(container) })
}
