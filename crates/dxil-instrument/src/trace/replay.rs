//! From a trace's records to what each invocation did.

use dxil_ir::Scalar;
use foldhash::HashMap;

use super::step::{HEADER_BYTES, START_BYTES};
use super::{Action, Block, Source, Trace, ValueType};
use crate::{Decoded, Error, Result, Shortfall, Words};

/// One run of an entry point. A pixel that is covered twice has two, and so has a ray that hits something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invocation {
    /// The offset of its first record.
    pub id: u32,
    /// What it did, in order.
    pub events: Vec<Event>,
}

/// A step that was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// The instruction's number.
    pub instruction: u32,
    /// The register that it wrote, if any.
    pub register: Option<u32>,
    /// What that holds now; `None` if it is undefined. A half is given as a float.
    pub value: Option<(ValueType, u64)>,
}

/// The records of one invocation.
#[derive(Clone, Debug)]
pub struct Records {
    id: u32,
    /// The position of each one's block, and the offset of its values.
    blocks: Vec<(u32, u32)>,
}

impl Trace {
    /// The invocations in a buffer, in the order in which they started.
    pub fn replay(&self, words: Words<'_>) -> Result<Decoded<Vec<Invocation>>> {
        let invocation = |records: &Records| {
            let mut events = Vec::new();
            self.for_each_record(records, words, |_, of_block| events.extend_from_slice(of_block));
            Invocation { id: records.id, events }
        };
        Ok(self.records(words)?.map(|all| all.iter().map(invocation).collect()))
    }

    /// Sorts a buffer's records by invocation, in the order in which those started.
    pub fn records(&self, words: Words<'_>) -> Result<Decoded<Vec<Records>>> {
        let described =
            |(block, position): (&Block, u32)| (block.first, (position, block.header(), block.record_size()));
        let blocks: HashMap<_, _> = self.blocks.iter().zip(0..).map(described).collect();
        let (counter, limit) = (words.get(self.size.counter()), self.size.limit());
        let (mut all, mut offset) = (Vec::<Records>::new(), 0);
        while offset < counter.unwrap_or(limit).min(limit) {
            let Some([header, id]) = words.array(offset) else { break };
            let block = words.get(offset + 8).and_then(|first| blocks.get(&first)).filter(|it| it.1 == header);
            match block.zip(all.binary_search_by_key(&id, |records| records.id).ok()) {
                _ if (header, id) == (0, offset) => {
                    all.push(Records { id, blocks: Vec::new() });
                    offset += START_BYTES;
                }
                Some((&(block, _, size), owner)) if offset as usize + size as usize <= words.0.len() => {
                    all[owner].blocks.push((block, offset + HEADER_BYTES));
                    offset = offset.saturating_add(size);
                }
                // Without the counter the end is not known, and after an overflow DXC's pass overwrites the start.
                _ if counter.is_none_or(|counter| counter > limit) => break,
                _ => return Err(Error::BadRecord { offset, cause: "no record of this trace starts".to_owned() }),
            }
        }
        let overflow = counter.filter(|&counter| counter > offset).map(|counter| {
            let needed = 4 * u64::from(counter).next_power_of_two();
            Shortfall::Overflowed { needed, options: format!("size={needed}") }
        });
        Ok(Decoded { findings: all, overflow })
    }

    /// Calls `visit` with the position of each record's block, and an event for each of its steps.
    pub(super) fn for_each_record(&self, records: &Records, words: Words<'_>, mut visit: impl FnMut(usize, &[Event])) {
        let mut replay = Replay::default();
        for &(block, offset) in &records.blocks {
            replay.run(&self.blocks[block as usize], words.starting_at(offset));
            visit(block as usize, &replay.events);
        }
    }
}

#[derive(Default)]
struct Replay {
    /// Those of the latest record.
    events: Vec<Event>,
    /// The latest value of each register that an instruction computes.
    registers: HashMap<u32, u64>,
}

impl Replay {
    fn run(&mut self, block: &Block, mut values: impl Iterator<Item = u32>) {
        let mut next = || values.next().unwrap_or(0);
        self.events.clear();
        for step in &block.steps {
            let (register, value) = match step.action {
                Action::Visit | Action::Return => (None, None),
                Action::Assign { ty, register } => {
                    let bits = u64::from(next()) | if ty.size() == 8 { u64::from(next()) << 32 } else { 0 };
                    self.registers.insert(register, bits);
                    (Some(register), Some((ty, bits)))
                }
                Action::Store { ty, source, base, index } => (base.checked_add(index), self.stored(ty, source)),
                Action::StoreIndexed { ty, source, base, count } => {
                    let register = Some(next()).filter(|&index| index < count).and_then(|it| base.checked_add(it));
                    (register, register.and(self.stored(ty, source)))
                }
            };
            self.events.push(Event { instruction: step.instruction, register, value });
        }
    }

    fn stored(&self, ty: ValueType, source: Source) -> Option<(ValueType, u64)> {
        let bits = match source {
            Source::Register(register) => *self.registers.get(&register)?,
            Source::Constant(bits) if ty == ValueType::Half => Scalar::F32.from_f64(Scalar::F16.to_f64(bits)),
            Source::Constant(bits) => bits,
            Source::Undefined => return None,
        };
        Some((ty, bits))
    }
}
