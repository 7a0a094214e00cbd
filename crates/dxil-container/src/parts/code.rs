//! `DXIL`, `ILDB` and `STAT`: bitcode behind a program header.

use std::mem::offset_of;

use crate::record::{Reader, U16, U32, Writer, records, size_field};
use crate::{FourCC, Result};

records! {
    struct Header {
        /// The major version in bits 4 to 7, the minor one below.
        shader_model: U16,
        stage: U16,
        size_in_words: U32,
        magic: FourCC,
        /// The major version in bits 8 and up, the minor one below.
        dxil_version: U32,
        /// Counted from `magic`.
        bitcode_offset: U32,
        bitcode_size: U32,
    }
}

/// What a part says about its bitcode. It repeats the module's metadata, and may contradict it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProgramHeader {
    /// The number of the shader stage.
    pub stage: u16,
    /// The shader model, major and minor.
    pub shader_model: (u32, u32),
    /// The DXIL version, major and minor.
    pub dxil_version: (u32, u32),
}

/// The content of a `DXIL`, `ILDB` or `STAT` part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code<'a> {
    /// Stage and versions.
    pub header: ProgramHeader,
    /// The module.
    pub bitcode: &'a [u8],
}

impl<'a> Code<'a> {
    /// Reads the content of the part `name`.
    pub fn parse(name: FourCC, data: &'a [u8]) -> Result<Self> {
        let mut part = Reader::of_part(name, data);
        let header: Header = part.read("the program header")?;
        if header.magic != FourCC::DXIL {
            let cause = format!("the program header has `{}` in place of `DXIL`", header.magic);
            return Err(part.at(offset_of!(Header, magic)).error(cause));
        }
        let size = u64::from(header.size_in_words) * 4;
        if size > data.len() as u64 {
            let cause = format!("the program header declares {size} bytes, but the part has {}", data.len());
            return Err(part.at(offset_of!(Header, size_in_words)).error(cause));
        }
        if header.bitcode_size == 0 {
            return Err(part.at(offset_of!(Header, bitcode_size)).error("the program header declares no bitcode"));
        }
        let start = (header.bitcode_offset.get() as usize).saturating_add(offset_of!(Header, magic));
        let bitcode = part.at(start).bytes(header.bitcode_size.get() as usize, "the bitcode")?;
        let (model, dxil) = (u32::from(header.shader_model), header.dxil_version.get());
        let header = ProgramHeader {
            stage: header.stage.get(),
            shader_model: (model >> 4 & 0xf, model & 0xf),
            dxil_version: (dxil >> 8, dxil & 0xff),
        };
        Ok(Self { header, bitcode })
    }

    /// The part's content.
    pub fn to_bytes(&self) -> Vec<u8> {
        let ProgramHeader { stage, shader_model, dxil_version } = self.header;
        let size = size_of::<Header>() + self.bitcode.len().next_multiple_of(4);
        let mut part = Vec::with_capacity(size);
        part.put(&Header {
            shader_model: U16::new((shader_model.0 << 4 | shader_model.1) as u16),
            stage: stage.into(),
            size_in_words: size_field(size / 4),
            magic: FourCC::DXIL,
            dxil_version: U32::new(dxil_version.0 << 8 | dxil_version.1),
            bitcode_offset: size_field(size_of::<Header>() - offset_of!(Header, magic)),
            bitcode_size: size_field(self.bitcode.len()),
        });
        part.put(self.bitcode);
        part.pad_to(4);
        part
    }
}
