//! The debug trace: every value that one invocation computes, in order.
//!
//! Three passes make it. `homes` gives each source variable a place in memory, so that assignments are stores.
//! `annotate` numbers instructions, and gives registers to values and to that memory. `records` then makes the
//! selected invocation write a record for each run of straight code:
//!
//! ```text
//! %y = add i32 %id, 10        ; 6,3,32,a         instruction 6 assigns an integer to register 32, and records it
//! store i32 %y, i32* %home    ; 8,3,32,s,18+0    instruction 8 copies register 32 to register 18
//! br label %next              ; 9,v,0,v          if (selected) append({ header, invocation, 6, %y })
//! ```
//!
//! What a record holds is known beforehand, as a [`Block`] of [`Step`]s, so [`Trace::replay`] needs no code.
//! With the map's [`symbols`], the records become a [`history`] of source lines and variables.

mod annotate;
pub mod history;
mod homes;
mod leaves;
mod lines;
mod memory;
mod mirrors;
mod number;
mod records;
mod replay;
mod rewritten;
mod segments;
mod selection;
mod statics;
mod step;
mod stores;
pub mod symbols;

use std::fmt::Write;

use dxil_analysis::{Group, OptionKind, Options, Pass, PassOption, Run};
use dxil_shader::{Shader, Stages};
use serde::{Deserialize, Serialize};

pub(crate) use annotate::ANNOTATE;
pub(crate) use homes::VALUE_TO_DECLARE;
pub use lines::{Change, Line, Path, Traces};
pub(crate) use memory::ScalarCounts;
pub use number::Number;
pub use replay::{Event, Invocation, Records};
pub use step::{Action, Block, Source, Step, ValueType};
pub use symbols::{Reading, Symbols, Variable};

use self::records::Recorder;
use self::selection::Selection;
use crate::tool::Tool;
use crate::tool::options::{self, POSITION_ROW, int};
use crate::{Decoded, Error, Instrument, Result, Site, Words};

const UAV_SIZE: PassOption = int("UAVSize", 1 << 20, "The bytes of the buffer, a power of two");
const PARAMETERS: [PassOption; 3] = [
    int("parameter0", 0, "The invocation to follow: its x, vertex or primitive"),
    int("parameter1", 0, "Its y, instance or control point"),
    int("parameter2", 0, "Its z"),
];
const FIRST: PassOption = int("FirstInstruction", 0, "Traces only blocks that start at this number or later");
const LAST: PassOption = int("LastInstruction", u32::MAX as i64, "Traces only blocks that start before this number");
const UPSTREAM_ROW: PassOption = PassOption { name: "upstreamSVPositionRow", ..POSITION_ROW };
const DOMAIN: [PassOption; 2] = [domain("domain-u"), domain("domain-v")];

const SIZE: PassOption = int("size", 1 << 24, "The bytes of the buffer, a power of two; a quarter holds records");
const XYZ: [PassOption; 3] = [
    PassOption { name: "x", ..PARAMETERS[0] },
    PassOption { name: "y", ..PARAMETERS[1] },
    PassOption { name: "z", ..PARAMETERS[2] },
];

const fn domain(name: &'static str) -> PassOption {
    PassOption { name, kind: OptionKind::Float(0.0), summary: "If given, follows only this domain location of a patch" }
}

pub(crate) static DEBUG_TRACE: Pass = Pass {
    name: "hlsl-dxil-debug-instrumentation",
    group: Group::Instrument,
    summary: "Records every value that one invocation computes, and prints what the records hold",
    options: &[
        UAV_SIZE,
        PARAMETERS[0],
        PARAMETERS[1],
        PARAMETERS[2],
        FIRST,
        LAST,
        UPSTREAM_ROW,
        DOMAIN[0],
        DOMAIN[1],
        options::SPACE,
        options::REGISTER,
    ],
    run: Run::Module(|unit| Tool::run_pass(unit, debug_trace)),
};

/// What a trace's records hold, and what that means in the source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    /// The bytes of the buffer.
    pub size: Capacity,
    /// What each record holds.
    pub blocks: Vec<Block>,
    /// In the order of their numbers, the instructions at which the place in the source changes.
    pub sites: Vec<Site>,
    /// The registers that are parts of source variables.
    pub variables: Vec<Variable>,
    /// The rest of the debug information. Early maps have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symbols: Option<Box<Symbols>>,
}

/// The bytes of a trace's buffer, which say where everything in it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capacity(pub u32);

impl Capacity {
    /// No record starts here or later. The last one may reach beyond.
    pub fn limit(self) -> u32 {
        self.0 / 4
    }

    /// Where the bytes of all records are counted, written or not.
    pub fn counter(self) -> u32 {
        (self.0 / 2).saturating_sub(4)
    }

    /// Where the records go that have no room. Nothing reads them.
    fn spill(self) -> u32 {
        self.0 / 2
    }

    fn read(options: &Options, option: &PassOption, least: u32) -> Result<Self> {
        let size = options::within(options, option, least..=1 << 31)?;
        size.is_power_of_two().then_some(Self(size)).ok_or_else(|| options::bad(option, "takes a power of two"))
    }
}

fn debug_trace(tool: &mut Tool<'_>, options: &Options, report: &mut String) -> Result<bool> {
    tool.require_annotation()?;
    let size = Capacity::read(options, &UAV_SIZE, 64)?;
    let wanted = options::word(options, &FIRST)?..options::word(options, &LAST)?;
    let recorder = Recorder::new(tool, size, Selection::read(options, &PARAMETERS, &UPSTREAM_ROW)?)?;
    for func in tool.functions() {
        _ = write!(report, "InterestingCounterOffset:{}\nOverflowThreshold:{}\n", size.counter(), size.limit() - 1);
        let (mut traced, mut has_room) = (segments::of(tool, func, Block::MAX_VALUES), true);
        traced.retain(|segment| {
            let (is_wanted, bytes) = (wanted.contains(&segment.block.first), segment.block.record_size());
            if has_room {
                _ = writeln!(report, "Block#{}", segment.block);
                has_room = !is_wanted || bytes < size.limit() - 1;
                if !has_room {
                    _ = writeln!(report, "StaticOverflow:{bytes}");
                }
            }
            has_room && is_wanted
        });
        recorder.trace(tool, func, &traced)?;
    }
    Ok(true)
}

impl Instrument for Trace {
    const SUMMARY: &'static str = "Each line that one thread, pixel or vertex runs, with the values that it assigns";
    const STAGES: Stages = Stages::ALL;
    const OPTIONS: &'static [PassOption] = &[XYZ[0], XYZ[1], XYZ[2], SIZE, POSITION_ROW, DOMAIN[0], DOMAIN[1]];

    type Findings = Traces;

    fn prepare(shader: &mut Shader) -> Result<()> {
        homes::give_homes(shader, homes::Sharing::None);
        annotate::annotate(shader, 0).map(drop)
    }

    fn apply(tool: &mut Tool<'_>, options: &Options) -> Result<Self> {
        /// Values stay alive until their record is written, so a short record spares registers.
        const MAX_VALUES: usize = 64;

        let size = Capacity::read(options, &SIZE, 4096)?;
        let (selection, (symbols, variables)) = (Selection::read(options, &XYZ, &POSITION_ROW)?, Symbols::of(tool)?);
        selection.check(tool, &XYZ)?;
        let recorder = Recorder::new(tool, size, selection)?;
        let mut trace = Self { size, blocks: Vec::new(), sites: Vec::new(), variables, symbols: Some(symbols.into()) };
        for func in tool.functions() {
            trace.sites.extend(lines::sites(tool, func));
            let segments = segments::of(tool, func, MAX_VALUES);
            if let Some(bytes) = segments.iter().map(|it| it.block.record_size()).find(|&it| it >= size.limit()) {
                return Err(options::bad(&SIZE, format!("has to be more than four times a record of {bytes} bytes")));
            }
            recorder.trace(tool, func, &segments)?;
            trace.blocks.extend(segments.into_iter().map(|segment| segment.block));
        }
        Ok(trace)
    }

    fn decode(&self, buffers: &[Words<'_>]) -> Result<Decoded<Traces>> {
        let Decoded { findings, overflow } = self.records(buffers[0])?;
        Ok(Decoded { findings: Traces::new(self, &findings, buffers[0])?, overflow })
    }
}

impl Trace {
    /// The layout that `hlsl-dxil-debug-instrumentation` printed, DXC's or ours. It knows nothing of the source.
    pub fn from_report(report: &str) -> Result<Self> {
        let field = |prefix| report.lines().filter_map(move |line| line.trim().strip_prefix(prefix));
        let counter = field("InterestingCounterOffset:").find_map(|offset| offset.parse::<u32>().ok());
        let size = counter.and_then(|counter| counter.checked_add(4)?.checked_mul(2));
        let size = size.ok_or_else(|| Error::BadMap("it has no InterestingCounterOffset".to_owned()))?;
        let blocks = field("Block#").filter(|text| !text.is_empty()).map(Block::from_report).collect::<Result<_>>()?;
        Ok(Self { size: Capacity(size), blocks, sites: Vec::new(), variables: Vec::new(), symbols: None })
    }
}
