//! The first NaN or infinity of each thread, and so where it came from and not all that it spread to.
//!
//! ```text
//! a = x / y;        first = a;
//! b = sqrt(a);      first = isfinite(first) ? b : first;
//! if (!isfinite(first) && !reported) { reported = true; InterlockedAdd(counts[site of first], 1); }
//! ```
//!
//! Values are tested by their bits, since `fast` lets a driver assume that `isnan` is false.

use std::fmt;

use dxil_analysis::{Options, PassOption, pointer_base};
use dxil_ir::{BinaryOp, Builder, CastOp, Emit, Func, Inst, Op, Predicate, Type, Value};
use dxil_shader::Stages;
use serde::{Deserialize, Serialize};

use crate::tool::options::switch;
use crate::tool::{Atomic, EmitTool, Tool, Writer};
use crate::{Decoded, Error, Instrument, Present, Result, Site, Table, Words};

/// The bits of a float's infinity. Without the sign, a NaN's are more and a number's fewer.
const INFINITY: u32 = 0x7f80_0000;
const MAGNITUDE: u32 = 0x7fff_ffff;
/// One more than the position of the site that was reported before any other.
const EARLIEST_BYTES: u32 = 4;
/// The threads whose first was an infinity, and those whose first was a NaN.
const SITE_BYTES: u32 = 8;

const ALLOW_INFINITY: PassOption = switch("allow-infinity", "Looks only for NaNs");

/// The layout of the counts: a word that names the earliest site, and then two for each site.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nan {
    /// The instructions that are watched.
    pub sites: Vec<Watched>,
}

/// An instruction that computes or fetches a float.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Watched {
    /// Where it is.
    pub site: Site,
    /// What it does.
    pub operation: String,
}

/// Where threads met their first NaN or infinity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NonFinite {
    /// The one that was reported earliest, and then the others in the order of the code.
    pub origins: Vec<FirstNonFinite>,
}

/// An instruction that gave some threads their first NaN or infinity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FirstNonFinite {
    /// The instruction.
    #[serde(flatten)]
    pub watched: Watched,
    /// The threads for which it was a NaN.
    pub nans: u32,
    /// The threads for which it was an infinity.
    pub infinities: u32,
}

/// Of the values so far in a stretch of code, the first that is bad, or else the last.
#[derive(Clone, Copy)]
struct Candidate {
    magnitude: Value,
    position: Value,
    is_bad: Value,
}

impl Instrument for Nan {
    const SUMMARY: &'static str = "Where each thread first computes or fetches a NaN or an infinity";
    const STAGES: Stages = Stages::ALL;
    const OPTIONS: &'static [PassOption] = &[ALLOW_INFINITY];

    type Findings = NonFinite;

    fn apply(tool: &mut Tool<'_>, options: &Options) -> Result<Self> {
        let least_bad = INFINITY + u32::from(options.bool(&ALLOW_INFINITY));
        let watch = |func| tool.code(func).into_iter().map(|inst| (inst, operation(tool, func, inst))).collect();
        let functions: Vec<(Func, Vec<_>)> = tool.functions().into_iter().map(|func| (func, watch(func))).collect();
        let count = functions.iter().flat_map(|(_, code)| code).filter(|(_, operation)| operation.is_some()).count();
        let size = u64::from(EARLIEST_BYTES) + u64::from(SITE_BYTES) * count as u64;
        let (buffer, mut sites) = (tool.add_buffer("FirstNonFinite", size)?, Vec::new());
        if count == 0 {
            tool.keep(buffer);
        }
        for (func, code) in functions.into_iter().filter(|(_, code)| code.iter().any(|(_, it)| it.is_some())) {
            let writer = tool.writer(buffer, func);
            let mut build = tool.at_start(func);
            let (has_reported, no) = (build.alloca(Type::I32), build.u32(0));
            build.store(has_reported, no);

            let mut candidate = None::<Candidate>;
            for (inst, operation) in code {
                let ends_stretch =
                    tool.shader.module.bodies[func][inst].op.is_terminator() || tool.may_leave(func, inst);
                if let Some(candidate) = candidate.take_if(|_| ends_stretch) {
                    candidate.report(&mut tool.before(func, inst), writer, has_reported);
                }
                let Some(operation) = operation else { continue };
                let mut build = tool.after(func, inst);
                for value in lanes(&mut build, inst.into()) {
                    candidate = Some(Candidate::after(&mut build, candidate, value, sites.len() as u32, least_bad));
                }
                sites.push(Watched { site: tool.site(func, inst), operation: operation.to_owned() });
            }
        }
        Ok(Self { sites })
    }

    fn decode(&self, buffers: &[Words<'_>]) -> Result<Decoded<NonFinite>> {
        let (words, mut origins) = (buffers[0], Vec::new());
        let earliest = words.get(0).unwrap_or(0);
        if earliest as usize > self.sites.len() {
            return Err(Error::BadRecord { offset: 0, cause: format!("there is no site {earliest}") });
        }
        for (watched, position) in self.sites.iter().zip(0..) {
            let [infinities, nans] = words.array(EARLIEST_BYTES + position * SITE_BYTES).unwrap_or_default();
            if infinities != 0 || nans != 0 {
                let place = if position + 1 == earliest { 0 } else { origins.len() };
                origins.insert(place, FirstNonFinite { watched: watched.clone(), nans, infinities });
            }
        }
        Ok(Decoded::complete(NonFinite { origins }))
    }
}

/// What `inst` does, if a NaN or infinity can first show in its result.
fn operation(tool: &Tool<'_>, func: Func, inst: Inst) -> Option<&'static str> {
    let (cx, body) = tool.body(func);
    // A float that is only ever cast to an integer holds packed data.
    let is_number = body.users(inst).any(|user| body[user].op != Op::Cast(CastOp::Bitcast));
    if !matches!(cx.types.lane(body[inst].ty), Type::F16 | Type::F32 | Type::F64) || !is_number {
        return None;
    }
    let name = |inst| tool.call(func, inst).map_or(body[inst].op.name(), |call| call.op.info().name);
    match (body[inst].op, body.operands(inst)) {
        (Op::ExtractValue(_), &[aggregate]) => Some(name(aggregate.as_inst()?)),
        (Op::Load(_), &[pointer]) => {
            let base = pointer_base(cx, body, pointer);
            let is_variable = base.is_const() || matches!(body.definition(base), Some((Op::Alloca(_), _)));
            (!is_variable).then(|| name(inst))
        }
        (Op::Cast(CastOp::FpExt), _) => None,
        (Op::Binary(_) | Op::Cast(_) | Op::Call(_), _) => Some(name(inst)),
        _ => None,
    }
}

fn lanes(build: &mut Builder<'_>, value: Value) -> Vec<Value> {
    let ty = build.type_of(value);
    match build.cx.types.vector_len(ty) {
        Some(len) => (0..len).map(|lane| build.member(value, lane as u16)).collect(),
        None => vec![value],
    }
}

/// A word that compares with [`INFINITY`] as `value` without its sign does.
fn magnitude(build: &mut Builder<'_>, value: Value) -> Value {
    const DOUBLE_INFINITY: u32 = 0x7ff0_0000;

    let words = build.words_of(value);
    let top = build.with_u32(BinaryOp::And, words[words.len() - 1], MAGNITUDE);
    let &[low, _] = &words[..] else { return top };
    let has_low_bits = build.compare_u32(Predicate::Ne, low, 0);
    let sticky = build.cast(CastOp::ZExt, has_low_bits, Type::I32);
    let top = build.binary(BinaryOp::Or, top, sticky);
    let is_finite = build.compare_u32(Predicate::Ult, top, DOUBLE_INFINITY);
    let (zero, special) = (build.u32(0), build.with_u32(BinaryOp::Sub, top, DOUBLE_INFINITY - INFINITY));
    build.select(is_finite, zero, special)
}

impl Candidate {
    fn after(build: &mut Builder<'_>, earlier: Option<Self>, value: Value, position: u32, least_bad: u32) -> Self {
        let (mut magnitude, mut position) = (magnitude(build, value), build.u32(position));
        if let Some(earlier) = earlier {
            magnitude = build.select(earlier.is_bad, earlier.magnitude, magnitude);
            position = build.select(earlier.is_bad, earlier.position, position);
        }
        Self { magnitude, position, is_bad: build.compare_u32(Predicate::Uge, magnitude, least_bad) }
    }

    fn report(self, build: &mut Builder<'_>, writer: Writer, has_reported: Value) {
        let flag = build.load(has_reported);
        let is_new = build.compare_u32(Predicate::Eq, flag, 0);
        let is_first = build.binary(BinaryOp::And, self.is_bad, is_new);
        build.when(is_first, |build| {
            let (zero, one, four) = (build.u32(0), build.u32(1), build.u32(4));
            build.store(has_reported, one);
            let name = build.add_u32(self.position, 1);
            writer.compare_exchange(build, zero, zero, name);
            let is_nan = build.compare_u32(Predicate::Ugt, self.magnitude, INFINITY);
            let (site, word) =
                (build.with_u32(BinaryOp::Mul, self.position, SITE_BYTES), build.select(is_nan, four, zero));
            let offset = build.binary(BinaryOp::Add, site, word);
            let offset = build.add_u32(offset, EARLIEST_BYTES);
            writer.atomic(build, Atomic::Add, offset, one);
        });
    }
}

impl Present for NonFinite {
    fn has_faults(&self) -> bool {
        !self.origins.is_empty()
    }
}

impl fmt::Display for NonFinite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.origins.is_empty() {
            return writeln!(f, "No thread met a NaN or an infinity that was looked for.");
        }
        let mut table = Table::new(["where", "operation", "NaN", "infinity", "source"]);
        for FirstNonFinite { watched: Watched { site, operation }, nans, infinities } in &self.origins {
            table.row([site, operation, nans, infinities, &site.text]);
        }
        table.fmt(f)
    }
}
