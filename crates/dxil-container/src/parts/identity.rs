//! `HASH`, `ILDN` and `VERS`: which shader this is, where its PDB is, and what compiled it.

use crate::record::{Reader, U16, U32, Writer, records, size_field};
use crate::{Digest, Error, FourCC, Result};

records! {
    struct HashRecord {
        flags: U32,
        digest: Digest,
    }

    struct NameHeader {
        flags: U16,
        length: U16,
    }

    struct VersionHeader {
        major: U16,
        minor: U16,
        flags: U32,
        commit_count: U32,
        strings_size: U32,
    }
}

/// `HASH`: what tools know a shader by, and pair it with its PDB by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShaderHash {
    /// Whether the digest is of the debug module, sources included (`dxc -Zss`), and not of the `DXIL` part's.
    pub includes_source: bool,
    /// MD5 of the bitcode.
    pub digest: Digest,
}

impl ShaderHash {
    /// Reads the part's content.
    pub fn parse(data: &[u8]) -> Result<Self> {
        let record: HashRecord = Reader::of_part(FourCC::HASH, data).read("the shader hash")?;
        Ok(Self { includes_source: record.flags.get() & 1 != 0, digest: record.digest })
    }

    /// The part's content.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut part = Vec::new();
        part.put(&HashRecord { flags: U32::new(self.includes_source.into()), digest: self.digest });
        part
    }
}

/// `ILDN`: the file name under which debuggers look for the PDB. It comes from the input: mind it before opening it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PdbName(pub String);

impl PdbName {
    /// The name that a PDB has unless the user chose one.
    pub fn of_hash(digest: Digest) -> Self {
        Self(format!("{digest}.pdb"))
    }

    /// Reads the part's content.
    pub fn parse(data: &[u8]) -> Result<Self> {
        let mut part = Reader::of_part(FourCC::ILDN, data);
        let header: NameHeader = part.read("the header")?;
        Ok(Self(String::from_utf8_lossy(part.bytes(header.length.into(), "the name")?).into_owned()))
    }

    /// The part's content.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let size = self.0.len();
        let too_long = |_| Error::TooLarge { what: "the PDB's name", size, limit: u16::MAX.into() };
        let mut part = Vec::new();
        part.put(&NameHeader { flags: 0.into(), length: U16::new(size.try_into().map_err(too_long)?) });
        part.put_text(&self.0);
        part.pad_to(4);
        Ok(part)
    }
}

/// `VERS`: the compiler that made a library or a PDB.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CompilerVersion {
    /// Major and minor.
    pub version: (u16, u16),
    /// Bit 0 marks a debug build, bit 1 an internal one.
    pub flags: u32,
    /// How many commits the compiler's repository had.
    pub commit_count: u32,
    /// The hash of the last of them.
    pub commit: String,
    /// Whatever else the compiler's maker says.
    pub description: String,
}

impl CompilerVersion {
    /// Reads the part's content.
    pub fn parse(data: &[u8]) -> Result<Self> {
        let mut part = Reader::of_part(FourCC::VERS, data);
        let header: VersionHeader = part.read("the header")?;
        let strings = part.bytes(header.strings_size.get() as usize, "the version text")?;
        let mut strings = strings.split(|&byte| byte == 0).map(|text| String::from_utf8_lossy(text).into_owned());
        Ok(Self {
            version: (header.major.get(), header.minor.get()),
            flags: header.flags.get(),
            commit_count: header.commit_count.get(),
            commit: strings.next().unwrap_or_default(),
            description: strings.next().unwrap_or_default(),
        })
    }

    /// The part's content.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut part = Vec::new();
        part.put(&VersionHeader {
            major: self.version.0.into(),
            minor: self.version.1.into(),
            flags: self.flags.into(),
            commit_count: self.commit_count.into(),
            strings_size: size_field(self.commit.len() + self.description.len() + 2),
        });
        part.put_text(&self.commit);
        part.put_text(&self.description);
        part.pad_to(4);
        part
    }
}
