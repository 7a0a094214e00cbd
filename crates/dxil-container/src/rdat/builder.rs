//! Collects the sections of an `RDAT` part, and stores equal things once.

use foldhash::HashMap;

use super::{Section, VERSION};
use crate::record::Writer;

#[derive(Default)]
struct Pool {
    bytes: Vec<u8>,
    offsets: HashMap<Vec<u8>, usize>,
    /// The bytes of a table's record; zero in a buffer.
    stride: usize,
}

impl Pool {
    fn intern(&mut self, item: Vec<u8>) -> usize {
        *self.offsets.entry(item).or_insert_with_key(|item| append(&mut self.bytes, item))
    }
}

fn append(bytes: &mut Vec<u8>, item: &[u8]) -> usize {
    bytes.extend_from_slice(item);
    bytes.len() - item.len()
}

pub(super) struct Builder {
    pools: [Pool; Section::ALL.len()],
    shares_records: bool,
}

impl Builder {
    pub fn new(shares_records: bool) -> Self {
        let mut builder = Self { pools: Default::default(), shares_records };
        builder.string("");
        builder
    }

    /// The offset of a string.
    pub fn string(&mut self, text: &str) -> u32 {
        self.pools[Section::Strings as usize].intern([text.as_bytes(), &[0]].concat()) as u32
    }

    /// The offset of some bytes.
    pub fn bytes(&mut self, bytes: &[u8]) -> u32 {
        self.pools[Section::Bytes as usize].intern(bytes.to_vec()) as u32
    }

    /// The position of a list, in words.
    pub fn list(&mut self, items: &[u32]) -> u32 {
        let words = [&[items.len() as u32], items].concat();
        (self.pools[Section::Lists as usize].intern(to_bytes(&words)) / 4) as u32
    }

    /// The position of a record in its table.
    pub fn record(&mut self, table: Section, words: &[u32]) -> u32 {
        let (pool, record) = (&mut self.pools[table as usize], to_bytes(words));
        pool.stride = record.len();
        let offset = if self.shares_records { pool.intern(record) } else { append(&mut pool.bytes, &record) };
        (offset / pool.stride) as u32
    }

    pub fn finish(self) -> Vec<u8> {
        let sections = || Section::ALL.iter().zip(&self.pools).filter(|(_, pool)| !pool.bytes.is_empty());
        let mut header = vec![VERSION, sections().count() as u32];
        let header_size = 4 * (header.len() + sections().count());
        let mut content = Vec::new();
        for (section, Pool { bytes, stride, .. }) in sections() {
            header.push((header_size + content.len()) as u32);
            let shape = bytes.len().checked_div(*stride).map(|count| to_bytes(&[count as u32, *stride as u32]));
            let shape = shape.unwrap_or_default();
            content.put_u32(section.code());
            content.put_u32((shape.len() + bytes.len().next_multiple_of(4)) as u32);
            content.extend(shape.iter().chain(bytes));
            content.pad_to(4);
        }
        [to_bytes(&header), content].concat()
    }
}

fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
