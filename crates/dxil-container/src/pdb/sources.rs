//! `SRCI`: the source files and the options that a shader was compiled from.

use std::borrow::Cow;

use dxil_ir::limits;

use crate::record::{Reader, U16, U32, records};
use crate::{FourCC, Result};

records! {
    struct Header {
        size: U32,
        flags: U16,
        section_count: U16,
    }

    struct SectionHeader {
        size: U32,
        flags: U16,
        kind: U16,
    }

    struct ContentsHeader {
        size: U32,
        flags: U16,
        compression: U16,
        stored_size: U32,
        full_size: U32,
        count: U32,
    }

    struct ContentHeader {
        size: U32,
        flags: U32,
        content_size: U32,
    }

    struct NamesHeader {
        flags: U32,
        count: U32,
        size: U16,
    }

    struct NameHeader {
        size: U32,
        flags: U32,
        name_size: U32,
        content_size: U32,
    }

    struct OptionsHeader {
        flags: U32,
        size: U32,
        count: U32,
    }
}

const CONTENTS: u16 = 0;
const NAMES: u16 = 1;
const OPTIONS: u16 = 2;
const ZLIB: u16 = 1;

/// What a shader was compiled from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    /// The main file, then those that it includes.
    pub files: Vec<SourceFile>,
    /// Each option's name, without its dash, and its value. Either may be empty.
    pub options: Vec<(String, String)>,
}

/// One file of HLSL.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceFile {
    /// Its path, as the compiler was given it.
    pub name: String,
    /// Its text. Comments may be in any encoding.
    pub content: Vec<u8>,
}

impl Sources {
    /// Reads the part's content.
    pub fn parse(data: &[u8]) -> Result<Self> {
        let mut part = Reader::of_part(FourCC::SRCI, data);
        let header: Header = part.read("the header")?;
        let (mut names, mut contents, mut options) = Default::default();
        for _ in 0..header.section_count.get() {
            let (header, section) = entry(&mut part, |header: &SectionHeader| header.size)?;
            match header.kind.get() {
                CONTENTS => contents = read_contents(section)?,
                NAMES => names = read_names(section)?,
                OPTIONS => options = read_options(section)?,
                _ => {}
            }
        }
        if names.len() != contents.len() {
            return Err(part.error(format!("{} files are named, but {} are stored", names.len(), contents.len())));
        }
        let files = names.into_iter().zip(contents).map(|(name, content)| SourceFile { name, content });
        Ok(Self { files: files.collect(), options })
    }
}

/// Skips an entry that starts with its size. Gives its header, and a reader of what follows that.
fn entry<'a, H: zerocopy::FromBytes>(part: &mut Reader<'a>, size: fn(&H) -> U32) -> Result<(H, Reader<'a>)> {
    let mut content = *part;
    let header = content.read("an entry's header")?;
    part.bytes((size(&header).get() as usize).max(size_of::<H>()), "an entry")?;
    Ok((header, content.until(part.position())))
}

fn read_names(mut section: Reader) -> Result<Vec<String>> {
    let header: NamesHeader = section.read("the header of the names")?;
    let read_name = |_| {
        let (_, mut name) = entry(&mut section, |header: &NameHeader| header.size)?;
        Ok(name.text("a file's name")?.to_owned())
    };
    (0..header.count.get()).map(read_name).collect()
}

fn read_contents(mut section: Reader) -> Result<Vec<Vec<u8>>> {
    let header: ContentsHeader = section.read("the header of the sources")?;
    let start = section;
    let mut entries = Cow::from(section.bytes(header.stored_size.get() as usize, "the sources")?);
    if header.compression == ZLIB {
        let size = header.full_size.get() as usize;
        let packed = entries.len();
        let limit =
            packed.saturating_mul(limits::SOURCE_EXPANSION).clamp(limits::SMALL_SOURCE_BYTES, limits::SOURCE_BYTES);
        if size > limit {
            return Err(
                start.error(format!("the sources have {size} bytes; the limit for {packed} packed ones is {limit}"))
            );
        }
        let inflated = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&entries, size);
        entries = inflated.map_err(|error| start.error(format!("the compressed sources are damaged: {error}")))?.into();
    }
    let mut entries = Reader::of_file(&entries);
    let read_content = |_| {
        let (header, mut content) = entry(&mut entries, |header: &ContentHeader| header.size)?;
        // The size counts a final zero byte.
        Ok(content.bytes(header.content_size.get().saturating_sub(1) as usize, "a file's text")?.to_vec())
    };
    (0..header.count.get()).map(read_content).collect::<Result<_>>().map_err(|error| error.within("the PDB's sources"))
}

fn read_options(mut section: Reader) -> Result<Vec<(String, String)>> {
    let header: OptionsHeader = section.read("the header of the options")?;
    let mut text = || section.text("an option").map(str::to_owned);
    (0..header.count.get()).map(|_| Ok((text()?, text()?))).collect()
}
