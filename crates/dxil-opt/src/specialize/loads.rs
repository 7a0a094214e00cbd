//! Giving loads the fixed bits.
//!
//! A load whose row is computed becomes a lookup. The load itself stays only if it may also read what is not fixed:
//!
//! ```text
//! %entry = umin(%row - 7, 4)                                 ; rows 7 to 10 are fixed
//! %fixed = load float, float* (@fixed.table + %entry)
//! %weight = select (%entry < 4), %fixed, %loaded
//! ```

use dxil_analysis::Ranges;
use dxil_ir::{
    BinaryOp, Body, Builder, CastOp, Const, Context, Emit, Func, Inst, Linkage, Op, Predicate, Scalar, Type, Value,
    Variable, scalar,
};
use dxil_shader::{DxCall, DxOp, EmitDx, Facts, Shader, ShaderFlags, spaces};

use super::Error;
use super::buffer::FixedBuffer;
use super::number::{Bits, stored_as};
use super::shape::ROW_BYTES;
use crate::edit::{lose_debug_values, remove_dead};

/// One scalar that the code reads from a buffer that may have fixed bits.
struct Read<'a> {
    result: Inst,
    buffer: &'a FixedBuffer,
    /// If the buffer is chosen from an array at run time: the handle's index, and what it is for this buffer.
    choice: Option<(Value, u32)>,
    /// It reads byte `position * unit + offset`.
    position: Value,
    unit: u64,
    offset: u64,
    scalar: Scalar,
    stored: Scalar,
}

/// A function's reads.
#[derive(Default)]
struct Reads<'a> {
    traced: Vec<Read<'a>>,
    has_others: bool,
}

pub(super) fn replace_certain(Shader { module, facts }: &mut Shader, buffers: &[FixedBuffer]) -> bool {
    let mut changed = false;
    for (_, body) in module.bodies.iter_mut() {
        let (cx, mut replaced) = (&mut module.cx, Vec::new());
        for read in Reads::of(cx, facts, body, buffers).traced.iter().filter(|read| read.choice.is_none()) {
            let word = cx.bits(read.position).map(|position| read.word(position));
            if let Some(Bits { value, .. }) = word.filter(|word| word.mask == read.scalar.mask()) {
                body.replace_uses(read.result.into(), cx.scalar(body[read.result].ty, value).into());
                replaced.push(read.result);
            }
        }
        changed |= !replaced.is_empty();
        remove_dead(cx, facts, body, &mut replaced);
    }
    changed
}

pub(super) fn replace_remaining(Shader { module, facts }: &mut Shader, buffers: &[FixedBuffer]) -> Result<bool, Error> {
    let mut plans: Vec<(Func, Vec<Read<'_>>)> = Vec::new();
    for (func, body) in module.bodies.iter().filter(|_| !buffers.is_empty()) {
        let Reads { traced, has_others } = Reads::of(&module.cx, facts, body, buffers);
        if has_others {
            return Err(Error::Untraceable(module.cx.globals[func].name().into()));
        }
        plans.push((func, traced));
    }
    let mut changed = false;
    for (func, reads) in plans {
        let (cx, body) = (&mut module.cx, &mut module.bodies[func]);
        let threads = facts.entry_of(func).and_then(|entry| entry.threads);
        for of_result in reads.chunk_by(|a, b| a.result == b.result) {
            let result = of_result[0].result;
            let (uses, mut value) = (body.uses(result).collect::<Vec<_>>(), Value::from(result));
            let (cursor, location) = (body.after(result), body.location(result));
            for read in of_result {
                let words = read.reachable_words(Ranges { cx, body, threads });
                value = read.substitute(&mut Builder { cx, body, cursor, location }, &words, value);
            }
            if value != result {
                uses.iter().for_each(|site| body.set_operand(site.user, site.index, value));
                // A record may stand before the new value, and must not go on showing the old.
                lose_debug_values(body, result);
                changed = true;
            }
        }
    }
    Ok(changed)
}

impl<'a> Reads<'a> {
    fn of(cx: &Context, facts: &Facts, body: &Body, buffers: &'a [FixedBuffer]) -> Self {
        let mut reads = Self::default();
        for load in body.all_insts() {
            if let Some(DxCall { op: op @ (DxOp::CBufferLoad | DxOp::CBufferLoadLegacy), args, .. }) =
                DxCall::of(cx, body, load)
            {
                let unit = if op == DxOp::CBufferLoad { 1 } else { ROW_BYTES };
                reads.has_others |= reads.add(cx, facts, body, buffers, (load, args, unit)).is_none();
            }
        }
        reads
    }

    /// Notes what one load reads, or answers that this cannot be known.
    fn add(
        &mut self,
        cx: &Context,
        facts: &Facts,
        body: &Body,
        buffers: &'a [FixedBuffer],
        (load, args, unit): (Inst, &[Value], u64),
    ) -> Option<()> {
        let (handle, position) = (facts.handle_info(cx, body, args[0]), args[1]);
        let Some(resource) = handle.resource else { return handle.from_heap.then_some(()) };
        // A library's index counts from the start of the array, and any other from register zero.
        let first = if facts.is_library() { 0 } else { resource.binding.register };
        let index = handle.index.filter(|_| resource.binding.count != 1);
        let choice_of = |buffer: &'a FixedBuffer| match (index, first.wrapping_add(buffer.element)) {
            (Some(index), wanted) if !index.is_const() => Some((buffer, Some((index, wanted)))),
            (Some(index), wanted) => (cx.bits(index) == Some(wanted.into())).then_some((buffer, None)),
            (None, _) => (buffer.element == 0).then_some((buffer, None)),
        };
        let candidates = buffers.iter().filter(|buffer| buffer.id == resource.id).filter_map(choice_of);
        if candidates.clone().next().is_some() {
            let results: Vec<Inst> = if unit == ROW_BYTES { body.users(load).collect() } else { vec![load] };
            for result in results {
                let lane = match body[result].op {
                    Op::ExtractValue(path) => path.as_single()?,
                    _ => (result == load).then_some(0)?,
                };
                let scalar = cx.types.scalar(body[result].ty)?;
                let stored = stored_as(scalar, facts.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION));
                let offset = u64::from(lane * stored.bits() / 8);
                let read = |(buffer, choice)| Read { result, buffer, choice, position, unit, offset, scalar, stored };
                self.traced.extend(candidates.clone().map(read));
            }
        }
        Some(())
    }
}

impl Read<'_> {
    fn bytes(&self) -> u64 {
        self.stored.bits().div_ceil(8).into()
    }

    /// The fixed bits of the result at one position.
    fn word(&self, position: u64) -> Bits {
        let Bits { value, mask } = self.buffer.word(position * self.unit + self.offset, self.bytes());
        match (self.scalar, self.stored) {
            (Scalar::F16, Scalar::F32) if mask == Scalar::F32.mask() => {
                Bits { value: scalar::cast(CastOp::FpTrunc, Scalar::F32, Scalar::F16, value), mask: Scalar::F16.mask() }
            }
            (Scalar::F16, Scalar::F32) => Bits::default(),
            _ => Bits { value: value & self.scalar.mask(), mask: mask & self.scalar.mask() },
        }
    }

    /// Each position that it may have, in order, with the word there. An index is taken to stay within some array.
    fn reachable_words(&self, ranges: Ranges<'_>) -> Vec<(u64, Bits)> {
        let range = ranges.of(self.position, Scalar::Int(32));
        let is_reachable = |&position: &u64| {
            let start = position * self.unit + self.offset;
            position & !range.possible_bits == 0
                && start.is_multiple_of(self.bytes())
                && (range.only().is_some() || self.buffer.is_indexable(start, self.bytes()))
        };
        let positions = range.min.max(0)..=range.max.min((self.buffer.size() / self.unit) as i64);
        positions.map(|position| position as u64).filter(is_reachable).map(|it| (it, self.word(it))).collect()
    }

    /// `loaded`, with this buffer's fixed bits in it.
    fn substitute(&self, build: &mut Builder<'_>, words: &[(u64, Bits)], loaded: Value) -> Value {
        let fixed = || words.iter().filter(|(_, word)| word.mask != 0).map(|&(position, _)| position);
        let (Some(first), Some(last)) = (fixed().next(), fixed().next_back()) else { return loaded };
        let is_whole = |&(_, word): &(u64, Bits)| word.mask == self.scalar.mask();
        let (ty, is_all_fixed) = (build.type_of(loaded), words.iter().all(is_whole));

        // Where the load stays, one more entry stands for all positions outside the table.
        let len = (last - first + 1) as usize;
        let mut entries = vec![None; len];
        entries.extend((!is_all_fixed).then_some(Some(Bits::default())));
        let inside = words.iter().filter(|(position, _)| (first..=last).contains(position));
        inside.clone().for_each(|&(position, word)| entries[(position - first) as usize] = Some(word));
        let (start, end) = (build.u32(first as u32), build.u32(entries.len() as u32 - 1));
        let distance = build.binary(BinaryOp::Sub, self.position, start);
        let table = Table { index: build.dx(DxOp::UMin, Type::I32, &[distance, end]), entries: &entries };

        let value = if is_all_fixed {
            table.look_up(build, ty, |word| Some(word.value))
        } else if inside.clone().all(|entry| entry.1.mask == 0 || is_whole(entry)) {
            let value = table.look_up(build, ty, |word| (word.mask != 0).then_some(word.value));
            let is_fixed = if inside.clone().all(is_whole) {
                build.compare(Predicate::Ult, distance, end)
            } else {
                let (flag, zero) = (table.look_up(build, Type::I32, |word| Some(word.mask & 1)), build.u32(0));
                build.compare(Predicate::Ne, flag, zero)
            };
            build.select(is_fixed, value, loaded)
        } else {
            self.blend(build, &table, loaded)
        };
        self.choice.map_or(value, |(index, wanted)| {
            let wanted = build.cx.scalar(build.cx.type_of(build.body, index), wanted.into());
            let is_chosen = build.compare(Predicate::Eq, index, wanted.into());
            build.select(is_chosen, value, loaded)
        })
    }

    /// Replaces only some bits, as for a bit-field.
    fn blend(&self, build: &mut Builder<'_>, table: &Table<'_>, loaded: Value) -> Value {
        let (ty, integer) = (build.type_of(loaded), build.cx.types.int(self.scalar.bits()));
        let recast = |build: &mut Builder<'_>, value, to| {
            if ty == integer { value } else { build.cast(CastOp::Bitcast, value, to) }
        };
        let free = table.look_up(build, integer, |word| Some(!word.mask));
        let fixed = table.look_up(build, integer, |word| Some(word.value));
        let bits = recast(build, loaded, integer);
        let kept = build.binary(BinaryOp::And, bits, free);
        let blended = build.binary(BinaryOp::Or, kept, fixed);
        recast(build, blended, ty)
    }
}

/// A word for each value of an index; `None` where the index cannot be.
struct Table<'a> {
    index: Value,
    entries: &'a [Option<Bits>],
}

impl Table<'_> {
    /// What `column` makes of the chosen word. It gives `None` where that does not matter.
    fn look_up(&self, build: &mut Builder<'_>, ty: Type, column: impl Fn(Bits) -> Option<u64>) -> Value {
        let values: Vec<Option<u64>> = self.entries.iter().map(|entry| entry.and_then(&column)).collect();
        let first = values.iter().flatten().copied().next().unwrap_or(0);
        if values.iter().flatten().all(|&value| value == first) {
            return build.cx.scalar(ty, first).into();
        }
        let members: Vec<Const> = values.iter().map(|value| build.cx.scalar(ty, value.unwrap_or(0))).collect();
        let array = build.cx.types.array(ty, members.len() as u64);
        let mut variable = Variable::new("fixed.table", array, spaces::THREAD);
        (variable.constant, variable.initializer) = (true, Some(build.cx.aggregate(array, &members)));
        (variable.symbol.linkage, variable.symbol.unnamed_address) = (Linkage::Internal, true);
        let table = build.cx.add_variable(variable);
        let (address, zero) = (build.cx.globals.variable_address(table), build.u32(0));
        let entry = build.gep(address.into(), &[zero, self.index]);
        build.load(entry)
    }
}
