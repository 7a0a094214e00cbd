//! Telling what a file is by its first bytes.

use dxil_container::{Container, Pdb};

use crate::{Error, Result};

/// A form in which DXIL comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// What Direct3D takes: `.dxil`, `.cso`.
    Container,
    /// A bare module: `.bc`.
    Bitcode,
    /// A module's listing: `.ll`.
    Text,
    /// A shader's debug information.
    Pdb,
}

/// A file that people mistake for DXIL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Foreign {
    /// Nothing but white space.
    #[error("the file is empty")]
    Empty,
    /// Vulkan's shader code.
    #[error("this is SPIR-V, not DXIL; compile the source with dxc again, without -spirv")]
    Spirv,
    /// What a front end has yet to compile.
    #[error(
        "this is HLSL source, not DXIL; compile it first, as in `dxc -T ps_6_6 -E main shader.hlsl -Fo shader.dxil`"
    )]
    Hlsl,
    /// Any other binary file.
    #[error("byte 0: this does not start as a shader container, LLVM bitcode, IR text or a PDB does")]
    Unknown,
}

const SPIRV_MAGIC: u32 = 0x0723_0203;
pub(crate) const UTF16_MARK: &[u8] = b"\xFF\xFE";

/// How much of a text decides what language it is in.
const SAMPLE_BYTES: usize = 4096;

impl Format {
    /// The format of a file with this content. A container of shader model 5 is only refused when it is read.
    pub fn detect(bytes: &[u8]) -> Result<Self> {
        if let Some(format) = Self::from_magic(bytes) {
            return Ok(format);
        }
        if [SPIRV_MAGIC.to_le_bytes(), SPIRV_MAGIC.to_be_bytes()].iter().any(|magic| bytes.starts_with(magic)) {
            return Err(Foreign::Spirv.into());
        }
        let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
        let ascii: Vec<u8> = match sample.strip_prefix(UTF16_MARK) {
            Some(units) => units.iter().step_by(2).copied().collect(),
            None => sample.into(),
        };
        foreign_text(&String::from_utf8_lossy(&ascii)).map_or(Ok(Self::Text), |foreign| Err(Error::Foreign(foreign)))
    }

    /// The binary format whose magic number `bytes` start with.
    pub fn from_magic(bytes: &[u8]) -> Option<Self> {
        if Container::has_magic(bytes) {
            Some(Self::Container)
        } else if bytes.starts_with(&dxil_bitcode::MAGIC) {
            Some(Self::Bitcode)
        } else {
            Pdb::has_magic(bytes).then_some(Self::Pdb)
        }
    }

    /// What to call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Container => "container",
            Self::Bitcode => "bitcode",
            Self::Text => "text",
            Self::Pdb => "PDB",
        }
    }
}

/// Text that is nothing else is left to the parser, which says where it goes wrong.
fn foreign_text(sample: &str) -> Option<Foreign> {
    const STARTS_OF_IR: [&str; 9] = [";", "%", "@", "!", "$", "target ", "define ", "declare ", "attributes "];
    const SIGNS_OF_HLSL: [&str; 11] =
        ["//", "/*", "#include", "#define", "SV_", "numthreads", "cbuffer", "Buffer", "float4", "return", "main("];

    let text = sample.trim_start_matches('\u{feff}').trim_start();
    if text.is_empty() {
        Some(Foreign::Empty)
    } else if text.starts_with("; SPIR-V") {
        Some(Foreign::Spirv)
    } else if STARTS_OF_IR.iter().any(|start| text.starts_with(start)) {
        None
    } else if text.contains(|character: char| character.is_ascii_control() && !character.is_whitespace()) {
        Some(Foreign::Unknown)
    } else {
        let is_hlsl = !text.contains("target triple") && SIGNS_OF_HLSL.iter().any(|sign| text.contains(sign));
        is_hlsl.then_some(Foreign::Hlsl)
    }
}
