//! Buffers as YAML, laid out as LLVM does, because tests match the text with FileCheck.

use std::fmt::{self, Display, Write};

use super::Buffer;

/// A list starts a new line once it is past this column.
const WRAP_COLUMN: usize = 70;

/// Shows buffers as the suite's runner does after a run.
pub struct Listing<'a>(pub &'a [Buffer]);

impl Display for Listing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "---\nBuffers:")?;
        self.0.iter().try_for_each(|buffer| write_buffer(out, buffer, "  - "))?;
        writeln!(out, "...")
    }
}

/// Writes a buffer's keys: the first after `lead`, the others lined up with it.
pub(super) fn write_buffer(out: &mut impl Write, buffer: &Buffer, lead: &str) -> fmt::Result {
    let indent = " ".repeat(lead.len());
    let key = |key: &str| format!("{indent}{:17}", format!("{key}:"));
    writeln!(out, "{lead}{:17}{}", "Name:", quoted(&buffer.name))?;
    writeln!(out, "{}{}", key("Format"), buffer.format.name())?;
    for (name, value, default) in
        [("Channels", buffer.channels, 1), ("Stride", buffer.stride, 0), ("ArraySize", buffer.data.len() as u32, 1)]
    {
        if value != default {
            writeln!(out, "{}{value}", key(name))?;
        }
    }
    match &buffer.counters[..] {
        [] => {}
        [counter] => writeln!(out, "{}{counter}", key("Counter"))?,
        counters => write_list(out, &key("Counters"), counters.iter().map(u32::to_string))?,
    }
    let data_lead = if buffer.data.len() == 1 { key("Data") } else { format!("{indent}  - ") };
    if buffer.data.len() > 1 {
        writeln!(out, "{indent}Data:")?;
    }
    for bytes in &buffer.data {
        write_list(out, &data_lead, buffer.format.values(bytes).map(|bits| buffer.format.brief(bits)))?;
    }
    writeln!(out, "{indent}OutputProps:")?;
    let ([width, height, depth], mips) = buffer.shape.map_or(([0; 3], 1), |shape| (shape.size, shape.mips));
    for (name, value) in [("Height", height), ("Width", width), ("Depth", depth)]
        .into_iter()
        .chain((mips > 1).then_some(("MipLevels", mips)))
    {
        writeln!(out, "  {}{value}", key(name))?;
    }
    Ok(())
}

fn write_list(out: &mut impl Write, lead: &str, items: impl Iterator<Item = String>) -> fmt::Result {
    write!(out, "{lead}[ ")?;
    let mut column = lead.len() + 2;
    for (index, item) in items.enumerate() {
        if index > 0 {
            out.write_str(", ")?;
            column += 2;
        }
        if column > WRAP_COLUMN {
            column = lead.len() + 2;
            write!(out, "\n{:column$}", "")?;
        }
        out.write_str(&item)?;
        column += item.len();
    }
    writeln!(out, " ]")
}

fn quoted(name: &str) -> String {
    let is_plain = name.chars().all(|character| character.is_alphanumeric() || "_.-".contains(character));
    if is_plain { name.to_owned() } else { format!("'{}'", name.replace('\'', "''")) }
}
