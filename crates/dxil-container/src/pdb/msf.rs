//! MSF 7.00, the file system inside a PDB: numbered streams, each a list of blocks.
//!
//! A header points to a list of the blocks of the directory, which lists the sizes and blocks of the streams.
//! DXC's files miscount their blocks and have no map of free ones, so general MSF readers refuse them.

use crate::Result;
use crate::record::{Reader, U32, Writer, records, size_field};

records! {
    struct Header {
        magic: [u8; 32],
        block_size: U32,
        free_map_block: U32,
        block_count: U32,
        directory_size: U32,
        reserved: U32,
        directory_list_block: U32,
    }
}

pub const MAGIC: [u8; 32] = *b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0";
const BLOCK_SIZE: usize = 512;
/// The header, and the two places for the map of free blocks.
const RESERVED_BLOCKS: usize = 3;
/// The size of a stream that was deleted.
const ABSENT: u32 = u32::MAX;

/// An MSF file whose directory has been read.
pub struct Msf<'a> {
    file: Reader<'a>,
    block_size: usize,
    directory: Vec<u8>,
}

impl<'a> Msf<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let file = Reader::of_file(bytes);
        if !bytes.starts_with(&MAGIC) {
            return Err(file.error("this is not a PDB, which starts with `Microsoft C/C++ MSF 7.00`"));
        }
        let header: Header = { file }.read("the PDB's header")?;
        let block_size = header.block_size.get() as usize;
        if !block_size.is_power_of_two() || block_size < BLOCK_SIZE {
            return Err(file.at(MAGIC.len()).error(format!("{block_size} bytes is no possible size for a block")));
        }
        let mut msf = Self { file, block_size, directory: Vec::new() };
        let list = msf.block(header.directory_list_block);
        msf.directory = msf.gather(list, header.directory_size.get(), "the PDB's directory")?;
        Ok(msf)
    }

    /// The content of a stream, which is empty if there is none.
    pub fn stream(&self, index: usize) -> Result<Vec<u8>> {
        let context = |error: crate::Error| error.within("the PDB's directory");
        let mut directory = Reader::of_file(&self.directory);
        let count = directory.u32("the number of streams").map_err(context)?;
        let sizes = directory.list::<U32>(count, "the list of streams").map_err(context)?;
        let mut sizes = sizes.map(|size| if size == ABSENT { 0 } else { size.get() });
        let skipped: usize = sizes.by_ref().take(index).map(|size| (size as usize).div_ceil(self.block_size)).sum();
        let list = directory.at(directory.position() + skipped * size_of::<U32>());
        self.gather(list, sizes.next().unwrap_or(0), &format!("stream {index}"))
    }

    fn block(&self, number: U32) -> Reader<'a> {
        self.file.at((number.get() as usize).saturating_mul(self.block_size))
    }

    /// Joins `size` bytes from the blocks that `list` names.
    fn gather(&self, mut list: Reader, size: u32, what: &str) -> Result<Vec<u8>> {
        let (size, file_size) = (size as usize, self.file.rest().len());
        if size > file_size {
            return Err(self.file.at(file_size).error(format!("the file ends here, but {what} has {size} bytes")));
        }
        let mut content = Vec::with_capacity(size);
        while content.len() < size {
            let mut block = self.block(list.read("a list of blocks")?);
            content.put(block.bytes(self.block_size.min(size - content.len()), what)?);
        }
        Ok(content)
    }
}

/// The file that holds these streams, laid out as DXC does: everything in consecutive blocks.
pub fn write(streams: &[&[u8]]) -> Vec<u8> {
    let blocks = |size: usize| size.div_ceil(BLOCK_SIZE);
    let stream_blocks: usize = streams.iter().map(|stream| blocks(stream.len())).sum();
    let directory_size = size_of::<U32>() * (1 + streams.len() + stream_blocks);
    let directory_start = RESERVED_BLOCKS + blocks(size_of::<U32>() * blocks(directory_size));
    let streams_start = directory_start + blocks(directory_size);
    let end = streams_start + stream_blocks;

    let mut file = Vec::with_capacity(end * BLOCK_SIZE);
    file.put(&Header {
        magic: MAGIC,
        block_size: size_field(BLOCK_SIZE),
        free_map_block: 1.into(),
        block_count: size_field(end),
        directory_size: size_field(directory_size),
        reserved: 0.into(),
        directory_list_block: size_field(RESERVED_BLOCKS),
    });
    file.resize(RESERVED_BLOCKS * BLOCK_SIZE, 0);
    (directory_start..streams_start).for_each(|block| file.put(&size_field(block)));
    file.pad_to(BLOCK_SIZE);
    let sizes = streams.iter().map(|stream| stream.len());
    [streams.len()].into_iter().chain(sizes).chain(streams_start..end).for_each(|word| file.put(&size_field(word)));
    file.pad_to(BLOCK_SIZE);
    for stream in streams {
        file.put(*stream);
        file.pad_to(BLOCK_SIZE);
    }
    file
}
