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

impl Trace {
    /// The invocations in a buffer, in the order in which they started.
    pub fn replay(&self, words: Words<'_>) -> Result<Decoded<Vec<Invocation>>> {
        let blocks: HashMap<_, _> =
            self.blocks.iter().map(|it| (it.first, (it, it.header(), it.record_size()))).collect();
        let (counter, limit) = (words.get(self.size.counter()), self.size.limit());
        let (mut replays, mut offset) = (Vec::<Replay>::new(), 0);
        while offset < counter.unwrap_or(limit).min(limit) {
            let Some([header, id]) = words.array(offset) else { break };
            let block = words.get(offset + 8).and_then(|first| blocks.get(&first)).filter(|it| it.1 == header);
            let replay = replays.binary_search_by_key(&id, |replay| replay.invocation.id).ok();
            match block.zip(replay) {
                _ if (header, id) == (0, offset) => {
                    let invocation = Invocation { id, events: Vec::new() };
                    replays.push(Replay { invocation, registers: HashMap::default() });
                    offset += START_BYTES;
                }
                Some((&(block, _, size), replay)) if offset as usize + size as usize <= words.0.len() => {
                    replays[replay].run(block, words.starting_at(offset + HEADER_BYTES));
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
        Ok(Decoded { findings: replays.into_iter().map(|replay| replay.invocation).collect(), overflow })
    }
}

struct Replay {
    invocation: Invocation,
    /// The latest value of each register that an instruction computes.
    registers: HashMap<u32, u64>,
}

impl Replay {
    fn run(&mut self, block: &Block, mut values: impl Iterator<Item = u32>) {
        let mut next = || values.next().unwrap_or(0);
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
            self.invocation.events.push(Event { instruction: step.instruction, register, value });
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
