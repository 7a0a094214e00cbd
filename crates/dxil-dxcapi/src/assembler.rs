//! `IDxcAssembler`.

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
                Ok(container) => Outcome::success(object(Blob::binary(container))?),
                Err(error) => Outcome::failure(Failure::FAIL, format!("error: {error}\n"), None),
            })
        })
    }
}

/// Validating and signing are left to the validator.
fn assemble(module: &[u8]) -> dxil::Result<Vec<u8>> {
    let program = dxil::load(dxil::dxopt::bare_module(module), DebugInput::Embedded)?;
    Ok(dxil::save_unsigned(program, &SaveOptions::default())?.container)
}
