//! The frame around the parts: a header, a table of offsets, and each part behind its name and size.

use std::borrow::Cow;

use dxil_ir::limits;

use crate::parts::{Code, PdbName, ShaderHash};
use crate::record::{Reader, U16, U32, Writer, records, size_field};
use crate::{Digest, Error, FourCC, Result};

records! {
    struct Header {
        magic: [u8; 4],
        digest: Digest,
        major: U16,
        minor: U16,
        size: U32,
        part_count: U32,
    }

    struct PartHeader {
        name: FourCC,
        size: U32,
    }
}

const MAGIC: [u8; 4] = *b"DXBC";

/// A named run of bytes in a container.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part<'a> {
    /// What it holds.
    pub name: FourCC,
    /// Its content.
    pub data: Cow<'a, [u8]>,
}

/// The parts of a shader file, in order. Their content is not looked at, and names may be unknown or repeated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Container<'a> {
    /// The hash in the header: a signature, or one of [`Digest`]'s constants. It is read, not checked.
    pub digest: Digest,
    /// The minor version of the format. Every compiler writes 0, and nothing reads it.
    pub minor_version: u16,
    /// The parts.
    pub parts: Vec<Part<'a>>,
}

impl<'a> Container<'a> {
    /// Whether `bytes` start as a container does.
    pub fn has_magic(bytes: &[u8]) -> bool {
        bytes.starts_with(&MAGIC)
    }

    /// Finds the parts, which must follow each other without gaps. Bytes past the declared size are ignored.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut file = Reader::of_file(bytes);
        if !Self::has_magic(bytes) {
            return Err(file.error("this is not a shader container, which starts with `DXBC`"));
        }
        let header: Header = file.read("the container's header")?;
        if header.major != 1 {
            let cause = format!("the container's version is {}, and only 1 exists", header.major);
            return Err(file.at(std::mem::offset_of!(Header, major)).error(cause));
        }
        let size = header.size.get() as usize;
        if size > bytes.len() {
            let cause = format!("the file is cut short: it ends here, but declares {size} bytes");
            return Err(file.at(bytes.len()).error(cause));
        }
        if !(size_of::<Header>()..=limits::CONTAINER_BYTES).contains(&size) {
            let cause = format!("{size} bytes is no possible size for a container");
            return Err(file.at(std::mem::offset_of!(Header, size)).error(cause));
        }

        let mut file = file.until(size);
        let offsets = file.list::<U32>(header.part_count.get(), "the table of parts")?;
        let parts = offsets.enumerate().map(|(index, offset)| read_part(&mut file, index, offset.get()));
        let parts = parts.collect::<Result<_>>()?;
        if !file.rest().is_empty() {
            return Err(file.error(format!("the parts end here, but the container declares {size} bytes")));
        }
        Ok(Self { digest: header.digest, minor_version: header.minor.get(), parts })
    }

    /// The content of the first part of this name.
    pub fn part(&self, name: FourCC) -> Option<&[u8]> {
        self.parts.iter().find(|part| part.name == name).map(|part| &*part.data)
    }

    /// Replaces the content of the part of this name, or adds the part where DXC would have it.
    pub fn set(&mut self, name: FourCC, data: impl Into<Cow<'a, [u8]>>) {
        match self.parts.iter_mut().find(|part| part.name == name) {
            Some(part) => part.data = data.into(),
            None => {
                let later = self.parts.iter().position(|part| part.name.rank() > name.rank());
                self.parts.insert(later.unwrap_or(self.parts.len()), Part { name, data: data.into() });
            }
        }
    }

    pub(crate) fn set_or_remove(&mut self, name: FourCC, data: Option<Vec<u8>>) {
        match data {
            Some(data) => self.set(name, data),
            None => self.remove(name),
        }
    }

    /// Takes out the parts of this name.
    pub fn remove(&mut self, name: FourCC) {
        self.parts.retain(|part| part.name != name);
    }

    /// The code in the part of this name: `DXIL`, `ILDB` or `STAT`.
    pub fn code(&self, name: FourCC) -> Result<Code<'_>> {
        let missing = || {
            let dxbc = [FourCC::SHEX, FourCC::SHDR].into_iter().find(|&name| self.part(name).is_some());
            dxbc.map_or(Error::MissingPart(name), Error::Dxbc)
        };
        Code::parse(name, self.part(name).ok_or_else(missing)?)
    }

    /// What the shader is known by: its `HASH` part, or before validator 1.5 what that would hold.
    pub fn shader_hash(&self) -> Result<ShaderHash> {
        match self.part(FourCC::HASH) {
            Some(part) => ShaderHash::parse(part),
            None => Ok(ShaderHash { includes_source: false, digest: Digest::md5(self.code(FourCC::DXIL)?.bitcode) }),
        }
    }

    /// The name of the shader's PDB, if it has one.
    pub fn pdb_name(&self) -> Result<Option<PdbName>> {
        self.part(FourCC::ILDN).map(PdbName::parse).transpose()
    }

    /// The size in bytes.
    pub fn size(&self) -> usize {
        let framed = |part: &Part| size_of::<U32>() + size_of::<PartHeader>() + part.data.len();
        size_of::<Header>() + self.parts.iter().map(framed).sum::<usize>()
    }

    /// The same container, free of the bytes that it was parsed from.
    pub fn into_owned(self) -> Container<'static> {
        let parts = self.parts.into_iter().map(|Part { name, data }| Part { name, data: data.into_owned().into() });
        Container { digest: self.digest, minor_version: self.minor_version, parts: parts.collect() }
    }

    /// The file, with [`digest`](Self::digest) in its header.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let size = self.size();
        if size > limits::CONTAINER_BYTES {
            return Err(Error::TooLarge { what: "the container", size, limit: limits::CONTAINER_BYTES });
        }
        let mut file = Vec::with_capacity(size);
        file.put(&Header {
            magic: MAGIC,
            digest: self.digest,
            major: 1.into(),
            minor: self.minor_version.into(),
            size: size_field(size),
            part_count: size_field(self.parts.len()),
        });
        let mut offset = file.len() + size_of::<U32>() * self.parts.len();
        for part in &self.parts {
            file.put(&size_field(offset));
            offset += size_of::<PartHeader>() + part.data.len();
        }
        for part in &self.parts {
            file.put(&PartHeader { name: part.name, size: size_field(part.data.len()) });
            file.put(&*part.data);
        }
        Ok(file)
    }

    /// The file, with the hash that makes Direct3D trust it. Sign only what has been validated.
    pub fn to_signed_bytes(&self) -> Result<Vec<u8>> {
        let mut file = self.to_bytes()?;
        let digest = Digest::of_container(&file);
        file[MAGIC.len()..Digest::COVERS_FROM].copy_from_slice(&digest.0);
        Ok(file)
    }
}

fn read_part<'a>(file: &mut Reader<'a>, index: usize, offset: u32) -> Result<Part<'a>> {
    if offset as usize != file.position() {
        return Err(file.error(format!("part {index} must start here, but the table puts it at byte {offset}")));
    }
    let start = *file;
    let PartHeader { name, size } = file.read("a part's header")?;
    let left = file.rest().len();
    let too_long = |_| start.error(format!("part {name} declares {size} bytes, but only {left} are left"));
    Ok(Part { name, data: file.bytes(size.get() as usize, "a part").map_err(too_long)?.into() })
}
