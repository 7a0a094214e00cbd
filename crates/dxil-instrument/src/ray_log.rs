//! The ray log: a record for each run of a hit, miss or intersection shader.
//!
//! ```text
//! InterlockedAdd(count, 1, n);
//! if (n < capacity) log[n] = { stage, DispatchRaysIndex(), origin, direction, TMin, TCurrent, flags };
//! ```

use std::fmt;

use dxil_analysis::{Group, Options, Pass, PassOption, Run};
use dxil_ir::{BinaryOp, Builder, Emit, Func, Predicate, Type, Value};
use dxil_shader::{DxOp, EmitDx, Stage, Stages};
use serde::{Deserialize, Serialize};

use crate::tool::options::{self, int};
use crate::tool::{EmitTool, Tool};
use crate::{Decoded, Error, Instrument, Present, Result, Shortfall, Table, Words};

const RECORD_WORDS: usize = 13;
const RECORD_BYTES: u32 = 4 * RECORD_WORDS as u32;
const MOST_RECORDS: u32 = (1 << 31) / RECORD_BYTES;
const WITH_RAY: Stages = Stages::INTERSECTION.union(Stages::ANY_HIT).union(Stages::CLOSEST_HIT).union(Stages::MISS);

const MAX_ENTRIES: PassOption = int("maxNumEntriesInLog", 1, "The records that the log has room for");
const RAYS: PassOption = int("rays", 1 << 18, MAX_ENTRIES.summary);

pub(crate) static INVOCATIONS_LOG: Pass = Pass {
    name: "hlsl-dxil-pix-dxr-invocations-log",
    group: Group::Instrument,
    summary: "Logs the ray of each run of a hit, miss or intersection shader",
    options: &[MAX_ENTRIES, options::SPACE, options::REGISTER],
    run: Run::Module(|unit| Tool::run_pass(unit, invocations_log)),
};

/// The layout of the log: a count in the first buffer, and the records in the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RayLog {
    /// The records that there is room for.
    pub capacity: u32,
}

/// The runs of ray-tracing shaders.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Invocations {
    /// How many there were.
    pub count: u32,
    /// Those that the log had room for, in the order in which they started.
    pub records: Vec<Invocation>,
}

/// One run of a ray-tracing shader. A callable shader has no ray, so all after its index is zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Invocation {
    /// The kind of shader.
    #[serde(with = "crate::by_name::stage")]
    pub stage: Stage,
    /// `DispatchRaysIndex()`.
    pub index: [u32; 3],
    /// `WorldRayOrigin()`.
    pub origin: [f32; 3],
    /// `WorldRayDirection()`.
    pub direction: [f32; 3],
    /// `RayTMin()`.
    pub t_min: f32,
    /// `RayTCurrent()`.
    pub t_current: f32,
    /// `RayFlags()`.
    pub flags: u32,
}

impl Invocation {
    fn words(build: &mut Builder<'_>, stage: Stage) -> Vec<Value> {
        let mut words = vec![build.u32(stage.code())];
        let mut add = |op, ty, components: &[Option<u64>]| {
            for component in components {
                let component = component.map(|component| build.cx.scalar(Type::I8, component).into());
                let value = build.dx(op, ty, component.as_slice());
                words.extend(build.words_of(value));
            }
        };
        let (vector, scalar) = ([0, 1, 2].map(Some), [None]);
        add(DxOp::DispatchRaysIndex, Type::I32, &vector);
        if WITH_RAY.has(stage) {
            add(DxOp::WorldRayOrigin, Type::F32, &vector);
            add(DxOp::WorldRayDirection, Type::F32, &vector);
            add(DxOp::RayTMin, Type::F32, &scalar);
            add(DxOp::RayTCurrent, Type::F32, &scalar);
            add(DxOp::RayFlags, Type::I32, &scalar);
        }
        words.resize(RECORD_WORDS, build.u32(0));
        words
    }

    fn from_words([stage, x, y, z, ray @ .., flags]: [u32; RECORD_WORDS]) -> Option<Self> {
        let stage = Stage::from_code(stage.into()).filter(|&stage| RayLog::STAGES.has(stage))?;
        let [ox, oy, oz, direction @ .., t_min, t_current] = ray.map(f32::from_bits);
        Some(Self { stage, index: [x, y, z], origin: [ox, oy, oz], direction, t_min, t_current, flags })
    }
}

fn invocations_log(tool: &mut Tool<'_>, options: &Options, _: &mut String) -> Result<bool> {
    tool.require_stage("logging rays", Stages::LIBRARY)?;
    let layout = RayLog { capacity: options::within(options, &MAX_ENTRIES, 1..=MOST_RECORDS)? };
    let shaders = tool.shaders(WITH_RAY);
    if !shaders.is_empty() {
        layout.add_to(tool, &shaders)?;
    }
    Ok(!shaders.is_empty())
}

impl RayLog {
    fn add_to(self, tool: &mut Tool<'_>, shaders: &[Func]) -> Result<()> {
        let count = tool.add_buffer("PIX_CountUAV_Handle", 4)?;
        let log = tool.add_buffer("PIX_UAV_Handle", (self.capacity * RECORD_BYTES).into())?;
        for &func in shaders {
            let (count, log, stage) = (tool.writer(count, func), tool.writer(log, func), tool.stage_of(func));
            let mut build = tool.at_start(func);
            let position = count.reserve(&mut build, 0, 1);
            let fits = build.compare_u32(Predicate::Ult, position, self.capacity);
            build.when(fits, |build| {
                let offset = build.with_u32(BinaryOp::Mul, position, RECORD_BYTES);
                let words = Invocation::words(build, stage);
                log.store(build, offset, &words);
            });
        }
        Ok(())
    }
}

impl Instrument for RayLog {
    const SUMMARY: &'static str = "Each run of a hit, miss, intersection or callable shader, with its ray";
    const STAGES: Stages = WITH_RAY.union(Stages::CALLABLE);
    const OPTIONS: &'static [PassOption] = &[RAYS];

    type Findings = Invocations;

    fn apply(tool: &mut Tool<'_>, options: &Options) -> Result<Self> {
        let layout = Self { capacity: options::within(options, &RAYS, 1..=MOST_RECORDS)? };
        let shaders = tool.shaders(Self::STAGES);
        layout.add_to(tool, &shaders)?;
        Ok(layout)
    }

    fn decode(&self, buffers: &[Words<'_>]) -> Result<Decoded<Invocations>> {
        let &[count, log] = buffers else { return Err(Error::BadMap("a ray log has two buffers".to_owned())) };
        let count = count.get(0).unwrap_or(0);
        let offsets = (0..count.min(self.capacity).min(MOST_RECORDS)).map(|position| position * RECORD_BYTES);
        let records = offsets.map_while(|offset| Some((offset, log.array(offset)?))).map(|(offset, words)| {
            let cause = || format!("{} is no ray-tracing stage", words[0]);
            Invocation::from_words(words).ok_or_else(|| Error::BadRecord { offset, cause: cause() })
        });
        let overflow = (count > self.capacity).then(|| Shortfall::Overflowed {
            needed: u64::from(count) * u64::from(RECORD_BYTES),
            options: format!("{}={count}", RAYS.name),
        });
        Ok(Decoded { findings: Invocations { count, records: records.collect::<Result<_>>()? }, overflow })
    }
}

impl Present for Invocations {}

impl fmt::Display for Invocations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count == 0 {
            return writeln!(f, "No hit, miss, intersection or callable shader ran.");
        }
        writeln!(f, "Ray-tracing shaders ran {} time(s).", self.count)?;
        let mut table = Table::new(["shader", "index", "origin", "direction", "TMin", "TCurrent", "flags"]);
        for Invocation { stage, index, origin, direction, t_min, t_current, flags } in &self.records {
            let (index, origin, direction) = (format!("{index:?}"), format!("{origin:?}"), format!("{direction:?}"));
            let [t_min, t_current] = [t_min, t_current].map(|t| format!("{t:?}"));
            table.row([stage, &index, &origin, &direction, &t_min, &t_current, &format_args!("{flags:#x}")]);
        }
        table.fmt(f)
    }
}
