//! The code that writes a trace's records. Every other invocation branches round it.
//!
//! ```text
//! if (selected) {
//!     at = InterlockedAdd(counter, size);
//!     store(at < limit ? at : spill, { header, invocation, first, values... });
//! }
//! ```

use dxil_ir::{Builder, Emit, Func, Linkage, Predicate, Type, Value, Variable};
use dxil_shader::spaces;

use super::Capacity;
use super::segments::Segment;
use super::selection::Selection;
use super::step::START_BYTES;
use crate::Result;
use crate::tool::{Atomic, Buffer, EmitTool, Tool, Writer};

/// In place of the ID of an invocation that is not traced.
const NOT_SELECTED: u32 = u32::MAX;

pub(super) struct Recorder {
    buffer: Buffer,
    size: Capacity,
    selection: Selection,
    /// The static variable through which an entry point tells the functions that it calls its ID, if there are any.
    shared_id: Option<Value>,
}

impl Recorder {
    pub fn new(tool: &mut Tool<'_>, size: Capacity, selection: Selection) -> Result<Self> {
        let buffer = tool.add_buffer("PIXUAV", size.0.into())?;
        let has_helpers = tool.functions().into_iter().any(|func| tool.shader.facts.entry_of(func).is_none());
        let shared_id = has_helpers.then(|| {
            let (cx, mut variable) =
                (&mut tool.shader.module.cx, Variable::new("PIXInvocation", Type::I32, spaces::THREAD));
            (variable.symbol.linkage, variable.initializer) = (Linkage::Internal, Some(cx.u32(NOT_SELECTED)));
            let variable = cx.add_variable(variable);
            cx.globals.variable_address(variable).into()
        });
        Ok(Self { buffer, size, selection, shared_id })
    }

    /// Makes `func` write the records of `segments`.
    pub fn trace(&self, tool: &mut Tool<'_>, func: Func, segments: &[Segment]) -> Result<()> {
        let writer = tool.writer(self.buffer, func);
        let (is_selected, id) = self.start(tool, func, writer)?;
        let mut words = Vec::new();
        // Backwards, each split of a block moves only one segment.
        for Segment { block, values, end } in segments.iter().rev() {
            let mut build = Builder { location: None, ..tool.before(func, *end) };
            build.when(is_selected, |build| {
                words.clear();
                words.extend([build.u32(block.header()), id, build.u32(block.first)]);
                for &(value, lane) in values {
                    let scalar = lane.map_or(value, |lane| build.member(value, lane));
                    words.extend(build.words_of(scalar));
                }
                let (_, offset) = self.reserve(build, writer, block.record_size());
                writer.store(build, offset, &words);
            });
        }
        Ok(())
    }

    /// Gives whether the invocation is traced, and its ID.
    fn start(&self, tool: &mut Tool<'_>, func: Func, writer: Writer) -> Result<(Value, Value)> {
        let Some(entry) = tool.shader.facts.entry_of(func).cloned() else {
            let mut build = tool.at_start(func);
            let id = build.load(self.shared_id.expect("the shader has a helper"));
            return Ok((build.compare_u32(Predicate::Ne, id, NOT_SELECTED), id));
        };
        let coordinates = self.selection.coordinates(tool, &entry, func)?;
        let mut build = tool.at_start(func);
        let is_selected = self.selection.test(&mut build, entry.stage, &coordinates);
        let mut edges = vec![(build.u32(NOT_SELECTED), build.body.block_at(build.cursor))];
        build.when(is_selected, |build| {
            let ((id, offset), zero) = (self.reserve(build, writer, START_BYTES), build.u32(0));
            writer.store(build, offset, &[zero, id]);
            edges.push((id, build.body.block_at(build.cursor)));
        });
        let id = build.phi(Type::I32);
        edges.into_iter().for_each(|(value, source)| build.body.add_incoming(id, value, source));
        if let Some(shared) = self.shared_id {
            build.store(shared, id.into());
        }
        Ok((is_selected, id.into()))
    }

    /// Counts a record. Gives the count before it, and where it goes.
    fn reserve(&self, build: &mut Builder<'_>, writer: Writer, bytes: u32) -> (Value, Value) {
        let [counter, bytes, ceiling, spill] =
            [self.size.counter(), bytes, Writer::COUNTER_CEILING, self.size.spill()].map(|number| build.u32(number));
        let before = writer.atomic(build, Atomic::Add, counter, bytes);
        writer.atomic(build, Atomic::Min, counter, ceiling);
        let has_room = build.compare_u32(Predicate::Ult, before, self.size.limit());
        (before, build.select(has_room, before, spill))
    }
}
