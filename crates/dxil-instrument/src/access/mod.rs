//! Access tracking: which descriptors a shader reads and writes.
//!
//! ```text
//! slots[first + i].read = 1;             color = textures[i].Load(at);
//! heap[1 + j].write = stage and view;    ResourceDescriptorHeap[j].Store(0, 1);
//! ```

mod config;
mod marks;
mod shadow;
mod usage;

use std::collections::BTreeSet;
use std::fmt::Write;

use dxil_analysis::{Group, OptionKind, Options, Pass, PassOption, Run};
use dxil_ir::{Inst, limits};
use dxil_shader::{Binding, ResourceClass, ShaderFlags, Stages};
use serde::{Deserialize, Serialize};

pub use usage::{BoundUse, HeapOverrun, HeapUse, Usage};

use self::marks::Touch;
use crate::tool::options::{self, int};
use crate::tool::{RESERVED_SPACE, Source, Tool};
use crate::{Decoded, Error, Instrument, Result, Shortfall, Site, Words};

const BUFFER_NAME: &str = "PIX_ShaderAccessUAV";
/// A word each for reads, writes and the counter.
const SLOT_BYTES: u32 = 12;
/// A word for writes, and one for reads and the counter.
const ENTRY_BYTES: u32 = 8;

const CHECK_ONLY: PassOption = int("checkForDynamicIndexing", 0, "Only reports whether a descriptor index varies");
const CONFIG: PassOption =
    PassOption { name: "config", kind: OptionKind::Text(""), summary: "Where each class, space and heap is recorded" };
const DESCRIPTORS: PassOption = int("descriptors", 1 << 16, "How much of each heap and unbounded array is tracked");

pub(crate) static SHADER_ACCESS: Pass = Pass {
    name: "hlsl-dxil-pix-shader-access-instrumentation",
    group: Group::Instrument,
    summary: "Records which descriptors are read and written",
    options: &[CONFIG, CHECK_ONLY, options::SPACE, options::REGISTER],
    run: Run::Module(|unit| Tool::run_pass(unit, shader_access)),
};

/// The layout of the marks: slots for registers, then an area for each heap. Slot 0 stands for all registers outside
/// the ranges, and an area's first entry for all positions past its end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Access {
    /// The registers that have slots.
    pub ranges: Vec<SlotRange>,
    /// Where the area of the resource heap starts, in bytes.
    pub resource_heap: u32,
    /// Where it ends, and that of the sampler heap starts.
    pub sampler_heap: u32,
    /// Where that ends.
    pub end: u32,
    /// How much of each heap and unbounded array is tracked, if the highest index past that is in a word at `end`.
    pub descriptors: Option<u32>,
    /// The accesses that may go to a heap.
    pub heap_sites: Vec<Site>,
}

/// Registers with a slot each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlotRange {
    /// The resource's name; empty if the range is a whole space.
    pub name: String,
    /// The kind of register.
    #[serde(with = "crate::by_name::class")]
    pub class: ResourceClass,
    /// Their space.
    pub space: u32,
    /// The first register; all ones if a library leaves it open.
    pub register: u32,
    /// How many there are.
    pub count: u32,
    /// Whether the array goes on after them.
    pub is_unbounded: bool,
    /// The first register's slot.
    pub first_slot: u32,
}

/// Which of the layout's ranges has the slots of each of a shader's resources.
type RangeOf<'a> = &'a dyn Fn(ResourceClass, usize) -> Option<usize>;

fn shader_access(tool: &mut Tool<'_>, options: &Options, report: &mut String) -> Result<bool> {
    const NOT_MODIFIED: &str = "\nNotModified\n";

    let layout: Access =
        if options.get(&CONFIG).is_some() { options.text(&CONFIG).parse()? } else { Access::default() };
    if options.int(&CHECK_ONLY) != 0 {
        let is_dynamic = |(func, inst): (_, Inst)| tool.origin(func, inst.into()).is_some_and(|it| it.is_dynamic());
        report.extend(tool.all_code().any(is_dynamic).then_some("FoundDynamicIndexing"));
        report.push_str(NOT_MODIFIED);
        return Ok(false);
    }

    let resources = tool.shader.facts.resources.clone();
    let range_of = |class, position: usize| {
        let space = resources[class].get(position)?.binding.space;
        layout.ranges.iter().position(|range| (range.class, range.space) == (class, space) && space != RESERVED_SPACE)
    };
    let touches = Touch::all(tool);
    if tool.shader.facts.flags.contains(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL) {
        report.push_str("ShouldAssumeDsvAccess");
    }
    list_indexed_ranges(tool, &touches, &range_of, report);
    list_heap_accesses(tool, &touches, report);
    if !layout.add_to(tool, &touches, &range_of)? {
        report.push_str(NOT_MODIFIED);
    }
    Ok(true)
}

fn list_indexed_ranges(tool: &Tool<'_>, touches: &[Touch], range_of: RangeOf<'_>, report: &mut String) {
    let facts = &tool.shader.facts;
    let indexed = touches.iter().filter_map(|touch| touch.origin.as_ref()).filter_map(|origin| {
        let Source::Range(class, position) = origin.source else { return None };
        let binding = origin.source.resource(facts)?.binding;
        let is_indexed = origin.is_dynamic() || facts.is_library() && binding.count != 1;
        let rank = config::CLASSES.iter().position(|&(_, known)| known == class)?;
        (is_indexed && range_of(class, position).is_some()).then_some((rank, binding.space, position))
    });
    report.push_str("DynamicallyIndexedBindPoints=");
    for (rank, space, id) in indexed.collect::<BTreeSet<_>>() {
        _ = write!(report, "{}{space}:{id};", config::CLASSES[rank].0);
    }
    report.push('.');
}

/// In DXC's order: by the operation's declaration, and from its last call to its first.
fn list_heap_accesses(tool: &Tool<'_>, touches: &[Touch], report: &mut String) {
    let mut accesses = Vec::new();
    for touch in touches {
        let letter = match touch.origin.as_ref().map(|origin| origin.source) {
            Some(Source::ResourceHeap) => 'R',
            Some(Source::SamplerHeap) => 'S',
            _ => continue,
        };
        let creation = touch.handle.as_inst().and_then(|inst| tool.call(touch.func, inst));
        let index = creation.and_then(|call| tool.shader.module.cx.signed(call.args[0])).unwrap_or(-1);
        let callee = tool.shader.module.bodies[touch.func][touch.inst].op.callee();
        accesses.push(((callee, std::cmp::Reverse(tool.numbering.get(touch.func, touch.inst))), letter, index));
    }
    accesses.sort_by_key(|&(order, ..)| order);
    report.push_str("DynamicallyBoundResources=");
    report.extend(accesses.into_iter().map(|(_, letter, index)| format!("{letter}{index};")));
    report.push('.');
}

impl Access {
    /// The bytes of the buffer.
    pub fn size(&self) -> u64 {
        self.slots_end().max(u64::from(self.end) + if self.descriptors.is_some() { 4 } else { 0 })
    }

    fn slots_end(&self) -> u64 {
        let ends = self.ranges.iter().map(|range| u64::from(range.first_slot) + u64::from(range.count));
        u64::from(SLOT_BYTES) * ends.max().unwrap_or(0).max(1)
    }

    /// The bytes that a heap is recorded in.
    fn area(&self, heap: Source) -> std::ops::Range<u32> {
        match heap {
            Source::SamplerHeap => self.sampler_heap..self.end,
            _ => self.resource_heap..self.sampler_heap,
        }
    }

    /// A range for each resource that the shader had, and an area for each heap that it uses. Also gives the source of
    /// each range, in order.
    fn for_shader(tool: &Tool<'_>, descriptors: u32) -> Result<(Self, Vec<Source>)> {
        let facts = &tool.shader.facts;
        let origins = tool.all_code().filter_map(|(func, inst)| tool.origin(func, inst.into()));
        let used: BTreeSet<_> = origins.map(|origin| origin.source).collect();
        let sources: Vec<_> = used.iter().copied().filter(|source| matches!(source, Source::Range(..))).collect();

        let (mut ranges, mut slots) = (Vec::new(), 1u64);
        for (source, resource) in sources.iter().filter_map(|source| Some((source, source.resource(facts)?))) {
            let Binding { space, register, count } = resource.binding;
            let (name, class, is_unbounded) =
                (source.name(facts), resource.properties.class, count == Binding::UNBOUNDED);
            let count = if is_unbounded { descriptors } else { count };
            ranges.push(SlotRange { name, class, space, register, count, is_unbounded, first_slot: slots as u32 });
            slots += u64::from(count);
        }
        let area = |heap| if used.contains(&heap) { u64::from((descriptors + 1) * ENTRY_BYTES) } else { 0 };
        let start = slots * u64::from(SLOT_BYTES);
        let middle = start + area(Source::ResourceHeap);
        let end = middle + area(Source::SamplerHeap);
        let end = u32::try_from(end).map_err(|_| Error::NoRoom(format!("for {end} bytes of marks")))?;
        let (resource_heap, sampler_heap, descriptors) = (start as u32, middle as u32, Some(descriptors));
        Ok((Self { ranges, resource_heap, sampler_heap, end, descriptors, heap_sites: Vec::new() }, sources))
    }

    fn overflow(&self, words: Words<'_>) -> Option<Shortfall> {
        let (tracked, highest) = (self.descriptors?, words.get(self.end).filter(|&highest| highest != 0)?);
        // No heap is larger, so a higher index is the shader's mistake, and the findings say so.
        let wanted = highest.checked_add(1).filter(|&wanted| wanted <= limits::DESCRIPTORS)?;
        let arrays = self.ranges.iter().filter(|range| range.is_unbounded).map(|_| SLOT_BYTES);
        let heaps = [Source::ResourceHeap, Source::SamplerHeap].into_iter().filter(|&it| !self.area(it).is_empty());
        let each: u64 = arrays.chain(heaps.map(|_| ENTRY_BYTES)).map(u64::from).sum();
        let needed = self.size() + each * u64::from(wanted.saturating_sub(tracked));
        Some(Shortfall::Overflowed { needed, options: format!("{}={wanted}", DESCRIPTORS.name) })
    }
}

impl Instrument for Access {
    const SUMMARY: &'static str = "Which resources, array elements and heap descriptors are read and written";
    const STAGES: Stages = Stages::ALL;
    const OPTIONS: &'static [PassOption] = &[DESCRIPTORS];

    type Findings = Usage;

    fn apply(tool: &mut Tool<'_>, options: &Options) -> Result<Self> {
        let descriptors = options::within(options, &DESCRIPTORS, 1..=limits::DESCRIPTORS)?;
        let (mut layout, sources) = Self::for_shader(tool, descriptors)?;
        let touches = Touch::all(tool);
        for touch in &touches {
            if !touch.origin.as_ref().is_some_and(|origin| matches!(origin.source, Source::Range(..))) {
                layout.heap_sites.push(tool.site(touch.func, touch.inst));
            }
        }
        layout.heap_sites.dedup();
        layout.add_to(tool, &touches, &|class, id| sources.binary_search(&Source::Range(class, id)).ok())?;
        Ok(layout)
    }

    fn decode(&self, buffers: &[Words<'_>]) -> Result<Decoded<Usage>> {
        Ok(Decoded { findings: Usage::read(self, buffers[0])?, overflow: self.overflow(buffers[0]) })
    }
}
