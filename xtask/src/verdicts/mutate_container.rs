//! One random change to a container's frame or parts.

use anyhow::Result;
use dxil::container::{Container, FourCC, Part};
use fastrand::Rng;

/// The container changed, and how. `donor` is another, to take a part from.
pub fn mutate(bytes: &[u8], donor: &[u8], random: &mut Rng) -> Result<Option<(String, Vec<u8>)>> {
    const HASH_BYTES: std::ops::Range<usize> = 4..20;
    const PROGRAM_HEADER_BYTES: usize = 24;

    let (mut container, donor) = (Container::parse(bytes)?, Container::parse(donor)?);
    let (count, position) = (container.parts.len(), random.usize(..container.parts.len()));
    let name = container.parts[position].name;
    let change = match random.u8(..16) {
        0 => {
            container.parts.remove(position);
            format!("remove {name}")
        }
        1 => {
            container.parts.swap(position, random.usize(..count));
            format!("move {name}")
        }
        2 => {
            let Part { name, data } = donor.parts[random.usize(..donor.parts.len())].clone();
            container.parts.insert(position, Part { name, data });
            format!("add another shader's {name}")
        }
        3 | 4 => {
            let Some(data) = donor.part(name) else { return Ok(None) };
            container.set(name, data);
            format!("take another shader's {name}")
        }
        5 => {
            let names = [FourCC::PRIV, FourCC::RDEF, FourCC::VERS, FourCC::PSG1, FourCC::RTS0, FourCC(*b"MINE")];
            container.parts[position].name = names[random.usize(..names.len())];
            format!("rename {name} to {}", container.parts[position].name)
        }
        6 => {
            let data = container.parts[position].data.to_mut();
            data.resize(data.len().saturating_add_signed([-16, -4, -1, 1, 4, 16][random.usize(..6)]), 0);
            format!("resize {name} to {}", data.len())
        }
        7 => {
            let (mut bytes, offset) = (bytes.to_vec(), random.usize(HASH_BYTES.end..32 + 4 * count));
            bytes[offset] ^= 1 << random.u8(..8);
            return Ok(Some((format!("flip a bit of byte {offset} of the header"), bytes)));
        }
        _ => {
            let data = container.parts[position].data.to_mut();
            // Code is changed through its module.
            let is_code = [FourCC::DXIL, FourCC::ILDB].contains(&name);
            let Some(offset) = random.choice(0..if is_code { PROGRAM_HEADER_BYTES } else { data.len() }) else {
                return Ok(None);
            };
            data[offset] ^= 1 << random.u8(..8);
            format!("flip a bit of byte {offset} of {name}")
        }
    };
    Ok(Some((change, container.to_bytes()?)))
}
