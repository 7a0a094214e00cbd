//! Bounds checking: accesses outside a buffer, a texture or an array. The access itself stays as it is.
//!
//! ```text
//! data.GetDimensions(count, stride);
//! if (i >= count && InterlockedAdd(records[n].times, 1) == 0) records[n].first = { Index, i, count };
//! x = data[i];
//! ```

mod subjects;

use std::collections::BTreeSet;
use std::fmt;

use dxil_analysis::{Group, OptionKind, Options, Pass, PassOption, Run};
use dxil_ir::{BinaryOp, Builder, Emit, Predicate, Value};
use dxil_shader::{Facts, Resource, ResourceKind, Stages};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use self::subjects::{Bound, Subject};
use crate::tool::{EmitTool, RootRange, Source, Tool, Writer, options, root_ranges};
use crate::{Decoded, Error, Instrument, Kind, Present, Result, Site, Table, Words};

/// How often the check failed; then of the first failure, the quantity, its value and its limit.
const RECORD_BYTES: u32 = 16;

const SKIP: PassOption = PassOption {
    name: "skip",
    kind: OptionKind::Text(""),
    summary: "Buffers that are bound as root descriptors and so have no size, as NAME+NAME",
};

pub(crate) static BOUNDS_CHECKING: Pass = Pass {
    name: "bounds-checking",
    group: Group::Instrument,
    summary: "Records accesses outside buffers, textures and arrays, and prints the map that decodes them",
    options: &[SKIP, options::FREE_SPACE, options::REGISTER],
    run: Run::Module(|unit| crate::plan::run_as_pass(unit, Kind::Bounds)),
};

/// The layout of the records: four words for each check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// The checks.
    pub checks: Vec<Check>,
}

/// An access that is checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    /// Where it is.
    pub site: Site,
    /// The name of the resource or array.
    pub target: String,
    /// Whether it writes.
    pub writes: bool,
    /// Whether the application may bind the buffer as a root descriptor, which has no size.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_be_root: bool,
}

/// What is out of range. Its number in a record is its position here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    /// An element of a buffer or array, or a row of a constant buffer.
    Index,
    /// The last byte of the access, in a byte-address buffer or within a structured buffer's element.
    Byte,
    /// A texel's column.
    X,
    /// A texel's row.
    Y,
    /// A texel's depth.
    Z,
    /// An element of a texture array.
    Layer,
    /// A mip level.
    Mip,
    /// A sample of a texel.
    Sample,
}

impl Quantity {
    const ALL: [Self; 8] = [Self::Index, Self::Byte, Self::X, Self::Y, Self::Z, Self::Layer, Self::Mip, Self::Sample];
}

/// The accesses that were out of range.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Violations {
    /// One for each check that failed.
    pub violations: Vec<Violation>,
    /// The buffers that gave no size and may be root descriptors. Nothing is known of the accesses to them.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unchecked: BTreeSet<String>,
}

/// A check that failed, and the first of its failures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Violation {
    /// The access.
    #[serde(flatten)]
    pub check: Check,
    /// How often it failed, up to about 2³¹.
    pub times: u32,
    /// What was out of range.
    pub quantity: Quantity,
    /// Its value, read as signed.
    pub value: i32,
    /// What it had to be below.
    pub limit: u32,
}

impl Instrument for Bounds {
    const SUMMARY: &'static str = "Accesses outside buffers, textures and arrays";
    const STAGES: Stages = Stages::ALL;
    const OPTIONS: &'static [PassOption] = &[SKIP];

    type Findings = Violations;

    fn apply(tool: &mut Tool<'_>, options: &Options) -> Result<Self> {
        let (facts, ranges) = (&tool.shader.facts, &root_ranges(&tool.shader.facts)?);
        let without_size = without_size(facts, ranges, options)?;
        let possible_roots = if tool.surroundings.on_cpu { HashSet::default() } else { possible_roots(facts, ranges) };
        let mut subjects: Vec<_> = tool.all_code().filter_map(|(func, inst)| Subject::of(tool, func, inst)).collect();
        let is_sizeless = |subject: &mut Subject| subject.measured.is_some_and(|it| without_size.contains(&it));
        let unchecked: BTreeSet<_> = subjects.extract_if(.., is_sizeless).map(|subject| subject.name).collect();
        let note = |name| format!("`{name}` is a root descriptor, which has no size, and is not checked");
        tool.notes.extend(unchecked.into_iter().map(note));

        let buffer = tool.add_buffer("BoundsViolations", u64::from(RECORD_BYTES) * subjects.len().max(1) as u64)?;
        if subjects.is_empty() {
            tool.keep(buffer);
        }
        let mut checks = Vec::new();
        // Later ones go first, so each block is split at its end.
        for (number, subject) in subjects.into_iter().enumerate().rev() {
            let writer = tool.writer(buffer, subject.func);
            let mut build = tool.before(subject.func, subject.inst);
            let bounds = subject.bounds(&mut build);
            check(&mut build, &bounds, writer, number as u32 * RECORD_BYTES);
            let site = tool.site(subject.func, subject.inst);
            let may_be_root = subject.measured.is_some_and(|it| possible_roots.contains(&it));
            checks.push(Check { site, target: subject.name, writes: subject.writes, may_be_root });
        }
        checks.reverse();
        let doubtful: BTreeSet<_> = checks.iter().filter(|it| it.may_be_root).map(|it| it.target.as_str()).collect();
        if !doubtful.is_empty() {
            let names = Vec::from_iter(doubtful).join("+");
            tool.notes.push(format!("root descriptors have no size; name any of these that is one: skip={names}"));
        }
        Ok(Self { checks })
    }

    fn decode(&self, buffers: &[Words<'_>]) -> Result<Decoded<Violations>> {
        let (mut violations, mut unchecked) = (Vec::new(), BTreeSet::new());
        for (check, offset) in self.checks.iter().zip((0..).step_by(RECORD_BYTES as usize)) {
            let Some([times @ 1..=u32::MAX, quantity, value, limit]) = buffers[0].array(offset) else { continue };
            let unknown = || Error::BadRecord { offset, cause: format!("{quantity} names nothing that has a range") };
            let quantity = *Quantity::ALL.get(quantity as usize).ok_or_else(unknown)?;
            if check.may_be_root && limit == 0 {
                unchecked.insert(check.target.clone());
                continue;
            }
            violations.push(Violation { check: check.clone(), times, quantity, value: value as i32, limit });
        }
        Ok(Decoded::complete(Violations { violations, unchecked }))
    }
}

/// The buffers that the user, or a root signature of the shader, says are root descriptors.
fn without_size(facts: &Facts, ranges: &[RootRange], options: &Options) -> Result<HashSet<Source>> {
    let skipped: Vec<_> = options.text(&SKIP).split_terminator('+').collect();
    if let Some(name) = skipped.iter().find(|&name| facts.resources.iter().all(|resource| resource.name != *name)) {
        return Err(options::bad(&SKIP, format!("names `{name}`, which is no resource of the shader")));
    }
    let is_root = |it: &&Resource| {
        let is_own = |range: &RootRange| range.binding == it.binding && range.contains(it.properties.class, it.binding);
        ranges.iter().any(|range| range.is_sizeless && is_own(range)) || skipped.contains(&&*it.name)
    };
    Ok(facts.resources.iter().filter(is_root).filter_map(|resource| Source::of(facts, resource)).collect())
}

/// The buffers that could be root descriptors in a root signature that only the application has.
fn possible_roots(facts: &Facts, ranges: &[RootRange]) -> HashSet<Source> {
    let could_be = |Resource { properties, binding, .. }: &&Resource| {
        let is_plain = matches!(properties.kind, ResourceKind::RawBuffer | ResourceKind::StructuredBuffer);
        let is_placed = ranges.iter().any(|range| range.contains(properties.class, *binding));
        is_plain && binding.count == 1 && !properties.has_counter && !is_placed
    };
    facts.resources.iter().filter(could_be).filter_map(|resource| Source::of(facts, resource)).collect()
}

/// Counts a failure of any of `bounds`, and records the first.
fn check(build: &mut Builder<'_>, bounds: &[Bound], writer: Writer, offset: u32) {
    let failures: Vec<Value> = bounds.iter().map(|it| build.compare(Predicate::Uge, it.value, it.limit)).collect();
    let Some(any) = failures.iter().copied().reduce(|a, b| build.binary(BinaryOp::Or, a, b)) else { return };
    build.when(any, |build| {
        let earlier = writer.reserve(build, offset, 1);
        let is_first = build.compare_u32(Predicate::Eq, earlier, 0);
        build.when(is_first, |build| {
            let mut record = None::<[Value; 3]>;
            for (bound, &fails) in bounds.iter().zip(&failures).rev() {
                let own = [build.u32(bound.quantity as u32), bound.value, bound.limit];
                record = Some(record.map_or(own, |later| [0, 1, 2].map(|it| build.select(fails, own[it], later[it]))));
            }
            let start = build.u32(offset + 4);
            writer.store(build, start, record.as_ref().map_or(&[], |words| words));
        });
    });
}

impl Present for Violations {
    fn has_faults(&self) -> bool {
        !self.violations.is_empty()
    }
}

impl fmt::Display for Violations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for name in &self.unchecked {
            writeln!(f, "`{name}` has no size: it is a root descriptor, or null. Its accesses were not checked.")?;
        }
        if self.violations.is_empty() {
            return writeln!(f, "No {}access was out of range.", if self.unchecked.is_empty() { "" } else { "other " });
        }
        let mut table = Table::new(["where", "out of range", "times", "first", "source"]);
        for Violation { check: Check { site, target, writes, .. }, times, quantity, value, limit } in &self.violations {
            let access = format!("{} {target}", if *writes { "write to" } else { "read of" });
            // The code does not say whether an index is signed.
            let signed = if *value < 0 { format!(" (or {value})") } else { String::new() };
            let first = format!("{quantity:?} {}{signed} of {limit}", value.cast_unsigned()).to_lowercase();
            table.row([site, &access, times, &first, &site.text]);
        }
        table.fmt(f)
    }
}
