//! Memory: which accesses may overlap, and which writes each read may see.

use std::collections::BTreeMap;

use dxil_analysis::{Address, Effects, Object, Offset, Pass, Places};
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{Block, Inst, Op};

use crate::function::{Function, report, text};
use crate::lines::Lines;

pub(crate) static PASSES: &[Pass] = &[
    report("print-alias-sets", "Prints the accesses in sets; those of different sets never overlap", |unit| {
        text(unit, "Alias sets", alias_sets)
    }),
    report("memdep", "Prints under each read the nearest writes that may change it, on every way there", |unit| {
        text(unit, "Memory dependences", nearest_writes)
    }),
    report("print-memdeps", "The same as `memdep`", |unit| text(unit, "Memory dependences", nearest_writes)),
];

const PLACES: [(Places, &str); 4] = [
    (Places::THREAD, "the thread's memory"),
    (Places::SHARED, "shared memory"),
    (Places::RESOURCES, "UAVs"),
    (Places::STATE, "outputs and state"),
];

#[derive(Clone, Copy)]
struct Access {
    inst: Inst,
    effects: Effects,
    /// Of an access through a pointer.
    address: Option<Address>,
}

impl Access {
    fn of(function: &Function<'_>, inst: Inst) -> Option<Self> {
        let Function { cx, facts, body, .. } = *function;
        let effects = Effects::of(cx, facts, body, inst);
        let has_pointer = matches!(body[inst].op, Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg { .. });
        let address = body.operands(inst).first().filter(|_| has_pointer).and_then(|&pointer| {
            Some(Address::of(cx, body, pointer).accessed_as(cx, cx.types.pointee(cx.type_of(body, pointer))?))
        });
        (!(effects.reads | effects.writes).is_empty()).then_some(Self { inst, effects, address })
    }

    fn may_change(self, read: Self) -> bool {
        self.effects.writes.intersects(read.effects.reads)
            && self.address.zip(read.address).is_none_or(|(a, b)| a.may_alias(b))
    }

    fn object(self) -> Option<Object> {
        self.address?.object
    }
}

/// A place splits into its variables unless some access may be to any of them, and a variable into its scalars likewise.
fn alias_sets(function: &Function<'_>, out: &mut Lines) {
    let accesses: Vec<_> = function.insts().filter_map(|inst| Access::of(function, inst)).collect();
    for (place, place_name) in PLACES {
        let within: Vec<_> =
            accesses.iter().filter(|it| (it.effects.reads | it.effects.writes).contains(place)).collect();
        let are_variables_known = within.iter().all(|access| access.object().is_some());
        let mut variables = BTreeMap::<String, Vec<&Access>>::new();
        for access in within {
            let name = match access.object().filter(|_| are_variables_known) {
                Some(Object::Local(local)) => function.name(local),
                Some(Object::Global(global)) => function.name(function.cx.globals.variable_address(global)),
                None => place_name.to_owned(),
            };
            variables.entry(name).or_default().push(access);
        }
        for (name, accesses) in variables {
            let offset = |access: &Access| match access.address?.offset {
                Offset::Exact(bytes) if are_variables_known => Some(bytes),
                _ => None,
            };
            let are_offsets_known = accesses.iter().all(|access| offset(access).is_some());
            let mut sets = BTreeMap::<_, Vec<Inst>>::new();
            accesses
                .iter()
                .for_each(|it| sets.entry(offset(it).filter(|_| are_offsets_known)).or_default().push(it.inst));
            for (offset, members) in sets {
                out.add(1, offset.map_or_else(|| name.clone(), |bytes| format!("{name}, at byte {bytes}")));
                members.into_iter().for_each(|inst| out.add(2, function.instruction(inst)));
            }
        }
    }
}

fn nearest_writes(function: &Function<'_>, out: &mut Lines) {
    let mut accesses = SecondaryMap::<Block, Vec<Access>>::new();
    for block in function.blocks() {
        accesses[block] = function.body.insts(block).filter_map(|inst| Access::of(function, inst)).collect();
    }
    for block in function.blocks() {
        let is_read = |(_, it): &(usize, &Access)| !it.effects.reads.is_empty() && function.body.is_used(it.inst);
        for (position, &read) in accesses[block].iter().enumerate().filter(is_read) {
            out.add(1, function.instruction(read.inst));
            let (mut pending, mut seen) = (vec![(block, &accesses[block][..position])], EntitySet::new());
            let mut writes = Vec::new();
            while let Some((block, before)) = pending.pop() {
                match before.iter().rfind(|write| write.may_change(read)) {
                    Some(write) => writes.push(Some(write.inst)),
                    None if block == function.body.entry() => writes.push(None),
                    None => {
                        let sources = function.body.predecessors(block).filter(|&source| seen.insert(source));
                        pending.extend(sources.map(|source| (source, &accesses[source][..])));
                    }
                }
            }
            writes.sort_unstable();
            writes.dedup();
            for write in writes {
                out.add(2, write.map_or("the start of the function".to_owned(), |inst| function.instruction(inst)));
            }
        }
    }
}
