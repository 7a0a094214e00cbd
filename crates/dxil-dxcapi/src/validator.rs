//! `IDxcValidator`, `IDxcValidator2` and `IDxcVersionInfo`.

use dxil::container::parts::{Code, ProgramHeader};
use dxil::container::{Container, Digest, FourCC, Pdb};
use dxil::validator::{self, Options, Report, Rule};
use dxil_com::{
    Buffer, Class, Failure, IDxcBlob, IDxilAssembled, In, Interface, Out, ResultOut, Status, Table, Validator2Methods,
    Validator2Table, ValidatorFlags as Flags, ValidatorMethods, VersionInfoMethods, VersionInfoTable,
};

use crate::blob::Blob;
use crate::object;
use crate::outcome::Outcome;

/// A container's hash follows its magic number.
const HASH_OFFSET: usize = 4;

pub struct Validator;

// SAFETY: the tables are this type's.
unsafe impl Class for Validator {
    const TABLES: &'static [Table] = &[Validator2Table::table::<Self>(), VersionInfoTable::table::<Self>()];
}

impl ValidatorMethods for Validator {
    unsafe fn validate(&self, shader: In<IDxcBlob>, flags: Flags, result: ResultOut) -> Status {
        // SAFETY: there is no further pointer.
        unsafe { self.validate_with_debug(shader, flags, None, result) }
    }
}

impl Validator2Methods for Validator {
    unsafe fn validate_with_debug(
        &self,
        shader: In<IDxcBlob>,
        flags: Flags,
        debug: Option<&Buffer>,
        result: ResultOut,
    ) -> Status {
        result.fill(|| {
            let shader = shader.get().map_err(|_| Failure::INVALID_ARGUMENT)?;
            // SAFETY: the caller lends both for the call.
            let (bytes, debug) = unsafe { (shader.bytes(), debug.map(|buffer| buffer.bytes())) };
            // Only the two flags below `MODULE_ONLY` go together.
            if flags.0 > Flags::MODULE_ONLY.0 || debug.is_some_and(<[u8]>::is_empty) {
                return Err(Failure::INVALID_ARGUMENT);
            }
            let is_container = flags != Flags::MODULE_ONLY;
            // SAFETY: it has no parameters.
            let is_known_valid = shader.cast::<IDxilAssembled>().is_ok_and(|it| unsafe { it.is_known_valid() } != 0);
            let needs_rules = !is_known_valid || !is_container || flags.has(Flags::ROOT_SIGNATURE_ONLY);
            object(match if needs_rules { judge(bytes, flags, debug) } else { Ok(()) } {
                // SAFETY: a caller that asks for it lets us write, and `bytes` is not used again.
                Ok(()) if is_container => Outcome::success(unsafe { signed(shader, flags) }?),
                Ok(()) => Outcome::success(None),
                Err((failure, errors)) => Outcome::failure(
                    failure,
                    format!("{errors}\nValidation failed.\n"),
                    is_container.then(|| shader.clone()),
                ),
            })
        })
    }
}

fn judge(bytes: &[u8], flags: Flags, debug: Option<&[u8]>) -> Result<(), (Failure, String)> {
    let pdb = debug.map(as_pdb);
    let options = Options { lints: false, pdb: pdb.as_ref() };
    let verdict = |report: Report, failure| if report.is_valid() { Ok(()) } else { Err((failure, report.to_string())) };
    if flags.has(Flags::ROOT_SIGNATURE_ONLY) {
        let report = validator::validate_root_signature(bytes);
        let is_missing = report.breaks(Rule::ContainerPartMissing);
        verdict(report, if is_missing { Failure::MISSING_PART } else { Failure::INCORRECT_ROOT_SIGNATURE })
    } else if flags != Flags::MODULE_ONLY {
        let failure =
            if Container::has_magic(bytes) { Failure::VERIFICATION_FAILED } else { Failure::CONTAINER_INVALID };
        verdict(validator::validate(bytes, options), failure)
    } else if Container::has_magic(bytes) {
        Err((Failure::INVALID_ARGUMENT, "error: DxcValidatorFlags_ModuleOnly takes bitcode, not a container".into()))
    } else {
        let report = dxil::validate(dxil::dxopt::bare_module(bytes), options);
        verdict(
            report.map_err(|it| (Failure::VERIFICATION_FAILED, format!("error: {it}")))?,
            Failure::VERIFICATION_FAILED,
        )
    }
}

/// The validator looks for source lines in a PDB, and there only at the bitcode.
fn as_pdb(bitcode: &[u8]) -> Pdb {
    let header = ProgramHeader { stage: 0, shader_model: (6, 0), dxil_version: (1, 0) };
    let mut pdb = Pdb::default();
    pdb.container.set(FourCC::ILDB, Code { header, bitcode }.to_bytes());
    pdb
}

/// The valid container in `shader`, or a copy of it, with its hash.
///
/// # Safety
/// To be signed in place, the blob has to be writable.
unsafe fn signed(shader: &IDxcBlob, flags: Flags) -> Result<Option<IDxcBlob>, Failure> {
    // SAFETY: the bytes are read before any is written.
    let bytes = unsafe { shader.bytes() };
    let container = Container::parse(bytes).map_err(|_| Failure::CONTAINER_INVALID)?;
    let (old, new) = (container.digest, Digest::of_container(&bytes[..container.size()]));
    if !flags.has(Flags::IN_PLACE) {
        let (magic, rest) = (&bytes[..HASH_OFFSET], &bytes[HASH_OFFSET + size_of::<Digest>()..]);
        return object(Blob::binary([magic, &new.0, rest].concat()));
    }
    if new != old {
        // SAFETY: the container has a whole header.
        unsafe { shader.get_buffer_pointer().byte_add(HASH_OFFSET).cast::<Digest>().write(new) };
    }
    Ok(Some(shader.clone()))
}

impl VersionInfoMethods for Validator {
    unsafe fn get_version(&self, major: Out<u32>, minor: Out<u32>) -> Status {
        major.set(validator::VERSION.major).and(minor.set(validator::VERSION.minor))
    }

    /// It is neither a debug build nor one that cannot sign.
    unsafe fn get_flags(&self, flags: Out<u32>) -> Status {
        flags.set(0)
    }
}
