//! What the marks say.

use std::fmt;

use dxil_shader::{ResourceClass, Stage};
use serde::Serialize;

use super::marks::{HeapMark, View};
use super::{Access, ENTRY_BYTES, SLOT_BYTES, SlotRange};
use crate::tool::Source;
use crate::{Error, Present, Result, Site, Table, Words, site_bits};

/// The descriptors that a shader used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Usage {
    /// Those in registers.
    pub bound: Vec<BoundUse>,
    /// Those in `ResourceDescriptorHeap`.
    pub resource_heap: Vec<HeapUse>,
    /// Those in `SamplerDescriptorHeap`.
    pub sampler_heap: Vec<HeapUse>,
    /// The names of the resources that the code mentions, but that this run did not touch.
    pub untouched: Vec<String>,
    /// Whether a register outside the tracked ranges was used.
    pub has_register_overrun: bool,
    /// For each heap, the last use of a position past the tracked ones.
    pub heap_overruns: Vec<HeapOverrun>,
}

/// What was done with one register's descriptor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BoundUse {
    /// The resource's name, with the index if it is an array; empty if the layout has no names.
    pub name: String,
    /// The kind of register.
    #[serde(with = "crate::by_name::class")]
    pub class: ResourceClass,
    /// Its space.
    pub space: u32,
    /// Its number, unless a library leaves that open.
    pub register: Option<u32>,
    /// Whether it was read.
    pub read: bool,
    /// Whether it was written.
    pub written: bool,
    /// Whether its counter was changed.
    pub counted: bool,
}

/// What was done with one of a heap's descriptors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct HeapUse {
    /// Its position.
    pub index: u32,
    /// What it was used as.
    #[serde(with = "crate::by_name::class")]
    pub class: ResourceClass,
    /// A stage that used it.
    #[serde(with = "crate::by_name::stage")]
    pub stage: Stage,
    /// Whether it was read. Reads and the counter share a word, which tells of the later.
    pub read: bool,
    /// Whether it was written.
    pub written: bool,
    /// Whether its counter was changed.
    pub counted: bool,
}

/// A use of a heap past the tracked positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HeapOverrun {
    /// Whether it was the sampler heap.
    pub of_samplers: bool,
    /// The stage.
    #[serde(with = "crate::by_name::stage")]
    pub stage: Stage,
    /// The operation.
    pub site: Site,
}

impl Usage {
    pub(super) fn read(layout: &Access, words: Words<'_>) -> Result<Self> {
        let mut usage = Self::default();
        layout.ranges.iter().for_each(|range| usage.read_range(range, words));
        let has_own_first_slot = layout.ranges.iter().all(|range| range.first_slot != 0) && !layout.ranges.is_empty();
        usage.has_register_overrun = has_own_first_slot && words.array(0).is_some_and(|slot| slot != [0; 3]);
        usage.resource_heap = usage.read_heap(layout, Source::ResourceHeap, words)?;
        usage.sampler_heap = usage.read_heap(layout, Source::SamplerHeap, words)?;
        Ok(usage)
    }

    fn read_range(&mut self, range: &SlotRange, words: Words<'_>) {
        let slot = |index: u32| words.array(range.first_slot.checked_add(index)?.checked_mul(SLOT_BYTES)?);
        let slots = (0..range.count).map_while(|index| Some((index, slot(index)?.map(|word| word != 0))));
        let before = self.bound.len();
        for (index, [read, written, counted]) in slots.filter(|&(_, marks)| marks != [false; 3]) {
            let is_element = !range.name.is_empty() && (range.count != 1 || range.is_unbounded);
            let name = if is_element { format!("{}[{index}]", range.name) } else { range.name.clone() };
            let register = range.register.checked_add(index).filter(|_| range.register != u32::MAX);
            self.bound.push(BoundUse {
                name,
                class: range.class,
                space: range.space,
                register,
                read,
                written,
                counted,
            });
        }
        let is_complete = range.count.checked_sub(1).and_then(slot).is_some();
        if self.bound.len() == before && is_complete && !range.name.is_empty() {
            self.untouched.push(range.name.clone());
        }
    }

    fn read_heap(&mut self, layout: &Access, heap: Source, words: Words<'_>) -> Result<Vec<HeapUse>> {
        let (area, mut uses) = (layout.area(heap), Vec::<HeapUse>::new());
        let marks = words.starting_at(area.start).zip(area.clone().step_by(4)).filter(|&(word, _)| word != 0);
        for (word, offset) in marks {
            let (entry, is_write) = ((offset - area.start) / ENTRY_BYTES, (offset - area.start) % ENTRY_BYTES == 0);
            match (HeapMark::from_word(word), entry.checked_sub(1)) {
                (Some(HeapMark::Outside(stage, number)), None) => {
                    let site = site_bits::site_of(&layout.heap_sites, number);
                    self.heap_overruns.push(HeapOverrun { of_samplers: heap == Source::SamplerHeap, stage, site });
                }
                (Some(HeapMark::Inside(stage, view)), Some(index)) => {
                    let class = view.class();
                    let written = uses.pop_if(|last| last.index == index).is_some() || is_write;
                    let counted = !is_write && view == View::WrittenUav;
                    uses.push(HeapUse { index, class, stage, read: !is_write && !counted, written, counted });
                }
                _ => return Err(Error::BadRecord { offset, cause: format!("{word:#010x} is no mark of a heap") }),
            }
        }
        Ok(uses)
    }
}

impl Present for Usage {
    fn has_faults(&self) -> bool {
        self.has_register_overrun || !self.heap_overruns.is_empty()
    }
}

fn actions(marks: [bool; 3]) -> String {
    let names = ["read", "written", "counter"].into_iter().zip(marks);
    names.filter_map(|(name, is_set)| is_set.then_some(name)).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(["resource", "binding", "access"]);
        for BoundUse { name, class, space, register, read, written, counted } in &self.bound {
            let binding = register.map_or("unbound".to_owned(), |register| format!("{class}{register} space{space}"));
            table.row([name, &binding, &actions([*read, *written, *counted])]);
        }
        for (heap, uses) in
            [("ResourceDescriptorHeap", &self.resource_heap), ("SamplerDescriptorHeap", &self.sampler_heap)]
        {
            for &HeapUse { index, class, read, written, counted, .. } in uses {
                let view = View::reading(class);
                table.row([&format_args!("{heap}[{index}]"), &view, &actions([read, written, counted])]);
            }
        }
        self.untouched.iter().for_each(|name| table.row([name, &"", &"none"]));
        match self.bound.len() + self.resource_heap.len() + self.sampler_heap.len() + self.untouched.len() {
            0 => writeln!(f, "No tracked descriptor was used.")?,
            _ => table.fmt(f)?,
        }
        if self.has_register_overrun {
            writeln!(f, "An index went past the end of an array of resources; the kind `bounds` tells where.")?;
        }
        self.heap_overruns.iter().try_for_each(|HeapOverrun { of_samplers, site, .. }| {
            let heap = if *of_samplers { "sampler" } else { "resource" };
            writeln!(f, "{site}: an index went past the tracked part of the {heap} heap.")
        })
    }
}
