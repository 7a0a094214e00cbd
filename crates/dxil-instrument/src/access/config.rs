//! The layout as DXC's `config` option spells it: `S0:1:8i0;U0:9:4i0;.256;512;1024.`

use std::str::FromStr;

use dxil_shader::ResourceClass;

use super::{Access, CONFIG, SlotRange};
use crate::tool::options;
use crate::{Error, Result};

/// The letter of each class, in the order of reports.
pub(super) const CLASSES: [(char, ResourceClass); 4] = [
    ('C', ResourceClass::CBuffer),
    ('S', ResourceClass::Srv),
    ('U', ResourceClass::Uav),
    ('M', ResourceClass::Sampler),
];
/// Stands for a class that no resource has.
const IGNORED: char = 'I';

impl FromStr for Access {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (ranges, heaps) = text.split_once('.').ok_or_else(|| malformed(text, "RANGES.RESOURCES;SAMPLERS;END"))?;
        let mut layout = Self::default();
        for item in ranges.split_terminator(';') {
            let mut letters = item.chars();
            let letter = letters.next().unwrap_or_default();
            let class = CLASSES.iter().find(|&&(known, _)| known == letter).map(|&(_, class)| class);
            let numbers = numbers(letters.as_str(), "::i").filter(|_| class.is_some() || letter == IGNORED);
            let [space, first_slot, count, _] = numbers.ok_or_else(|| malformed(item, "a range such as S0:1:8i0"))?;
            let Some(class) = class else { continue };
            layout.ranges.retain(|range| (range.class, range.space) != (class, space));
            let (name, register, is_unbounded) = (String::new(), 0, false);
            layout.ranges.push(SlotRange { name, class, space, register, count, is_unbounded, first_slot });
        }

        let offsets = numbers(heaps.strip_suffix('.').unwrap_or(heaps), ";;");
        let offsets = offsets.filter(|it: &[u32; 3]| it.is_sorted() && it.iter().all(|offset| offset % 4 == 0));
        [layout.resource_heap, layout.sampler_heap, layout.end] =
            offsets.ok_or_else(|| malformed(heaps, "three rising multiples of four, such as 256;512;1024"))?;
        let (slots_end, heaps_start) = (layout.slots_end(), layout.resource_heap);
        if !layout.ranges.is_empty() && heaps_start < layout.end && slots_end > heaps_start.into() {
            let cause = format!("has slots up to byte {slots_end}, but the heaps start at {heaps_start}");
            return Err(options::bad(&CONFIG, cause));
        }
        Ok(layout)
    }
}

/// Decimal numbers with these separators between them. An empty one is zero.
fn numbers<const N: usize>(mut text: &str, separators: &str) -> Option<[u32; N]> {
    let (mut numbers, mut separators) = ([0; N], separators.chars());
    for number in &mut numbers {
        let digits;
        (digits, text) = separators.next().map_or(Some((text, "")), |separator| text.split_once(separator))?;
        *number = if digits.is_empty() { 0 } else { digits.parse().ok()? };
    }
    Some(numbers)
}

fn malformed(found: &str, expected: &str) -> Error {
    options::bad(&CONFIG, format!("needs {expected}, not `{found}`"))
}
