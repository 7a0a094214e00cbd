//! A buffer with a bit for each instruction: number `n` is bit `n % 32` of word `n / 32`.

use std::fmt;

use dxil_ir::{Builder, Emit, Func, Inst};

use crate::tool::{Atomic, Tool, Writer};
use crate::{Result, Site, Table, Words};

const BUFFER_NAME: &str = "PixUAVResource";

/// One instruction's bit.
#[derive(Clone, Copy)]
pub(crate) struct Bit {
    writer: Writer,
    number: u32,
}

impl Bit {
    pub fn set(self, build: &mut Builder<'_>) {
        let (offset, bit) = (build.u32(self.number / 32 * 4), build.u32(1 << (self.number % 32)));
        self.writer.atomic(build, Atomic::Or, offset, bit);
    }
}

/// Adds the buffer, lets `observe` add the code for each of `places`, and gives their sites.
pub(crate) fn add(
    tool: &mut Tool<'_>,
    places: &[(Func, Inst)],
    observe: impl Fn(&mut Tool<'_>, Func, Inst, Bit),
) -> Result<Vec<Site>> {
    let sites: Vec<_> = places.iter().map(|&(func, inst)| tool.site(func, inst)).collect();
    let last = sites.iter().map(|site| site.instruction).max().unwrap_or(0);
    let buffer = tool.add_buffer(BUFFER_NAME, u64::from(last / 32 + 1) * 4)?;
    if places.is_empty() {
        tool.keep(buffer);
    }
    for (&(func, inst), site) in places.iter().zip(&sites) {
        let bit = Bit { writer: tool.writer(buffer, func), number: site.instruction };
        observe(tool, func, inst, bit);
    }
    Ok(sites)
}

/// The sites whose bits are set. `known` is in the order of the numbers; another site has only its number.
pub(crate) fn decode(known: &[Site], words: Words<'_>) -> Vec<Site> {
    let bits = |(word, first): (u32, u32)| (0..32).filter(move |bit| word >> bit & 1 != 0).map(move |bit| first + bit);
    words.starting_at(0).zip((0..u32::MAX).step_by(32)).flat_map(bits).map(|number| site_of(known, number)).collect()
}

/// The site with this number among `known`, which is in order, or else one that has only the number.
pub(crate) fn site_of(known: &[Site], instruction: u32) -> Site {
    match known.binary_search_by_key(&instruction, |site| site.instruction) {
        Ok(position) => known[position].clone(),
        Err(_) => Site { instruction, function: "the shader".to_owned(), ..Site::default() },
    }
}

/// Lists sites with their source under `heading`, or says that there are `none`.
pub(crate) fn list(f: &mut fmt::Formatter<'_>, sites: &[Site], heading: &str, none: &str) -> fmt::Result {
    if sites.is_empty() {
        return writeln!(f, "{none}");
    }
    let mut table = Table::new(["where", "source"]);
    sites.iter().for_each(|site| table.row([site, &site.text]));
    write!(f, "{heading}\n{table}")
}
