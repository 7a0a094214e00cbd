//! Overdraw: how often each pixel is shaded.
//!
//! ```text
//! if (x < width && y * width + x < pixels) InterlockedAdd(hits[y * width + x], 1);
//! ```

mod counts;

use dxil_analysis::{Group, Options, Pass, PassOption, Run};
use dxil_ir::{BinaryOp, Builder, Const, Emit, Op, Predicate, limits};
use dxil_shader::Stages;
use serde::{Deserialize, Serialize};

pub use counts::PixelCounts;

use crate::tool::options::{self, POSITION_ROW, int, switch};
use crate::tool::{Atomic, EmitTool, Input, Tool, Writer};
use crate::{Decoded, Error, Instrument, Result, Shortfall, Words};

const BUFFER_NAME: &str = "PIX_CountUAV_Handle";
const MAX_PIXELS: u32 = limits::TEXTURE_SIZE * limits::TEXTURE_SIZE;

const RT_WIDTH: PassOption = int("rt-width", 0, "The pixels in a row of the render target");
const NUM_PIXELS: PassOption = int("num-pixels", 0, "The pixels of the render target");
const ADD_COST: PassOption = switch("add-pixel-cost", "Also adds up a weight that the application stores");
const FORCE_EARLY_Z: PassOption = switch("force-early-z", "Tests depth before the shader runs");
const UPSTREAM_ROW: PassOption = PassOption { name: "upstream-sv-position-row", ..POSITION_ROW };

const WIDTH: PassOption = int("width", 3840, "The width of the render target, or more");
const HEIGHT: PassOption = int("height", 2160, "The height of the render target, or more");
const EARLY_Z: PassOption = switch("early-z", "Tests depth first, so that hidden pixels do not count");

pub(crate) static PIXEL_HITS: Pass = Pass {
    name: "hlsl-dxil-add-pixel-hit-instrmentation",
    group: Group::Instrument,
    summary: "Counts how often each pixel's shader finishes, and what that costs",
    options: &[RT_WIDTH, NUM_PIXELS, ADD_COST, FORCE_EARLY_Z, UPSTREAM_ROW, options::SPACE, options::REGISTER],
    run: Run::Module(|unit| Tool::run_pass(unit, pixel_hits)),
};

/// The layout of the counts: a word for each pixel, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overdraw {
    /// The pixels in a row.
    pub width: u32,
    /// The pixels in all.
    pub pixels: u32,
    /// What follows the counts.
    pub trailer: Trailer,
}

/// What follows the counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trailer {
    /// Nothing.
    None,
    /// A sum of weights for each pixel, and then the weight, which the application stores.
    Costs,
    /// The width and height that would have held the pixels which lay outside.
    Extent,
}

/// When a pixel counts.
#[derive(Clone, Copy)]
enum Moment {
    /// Even if it is then discarded.
    Start,
    Return,
}

fn pixel_hits(tool: &mut Tool<'_>, options: &Options, report: &mut String) -> Result<bool> {
    tool.require_stage("counting pixel hits", Stages::PIXEL)?;
    let layout = Overdraw {
        width: options::within(options, &RT_WIDTH, 1..=limits::TEXTURE_SIZE)?,
        pixels: options::within(options, &NUM_PIXELS, 1..=MAX_PIXELS)?,
        trailer: if options.bool(&ADD_COST) { Trailer::Costs } else { Trailer::None },
    };
    if options.bool(&FORCE_EARLY_Z) {
        report.extend(crate::pixel::force_early_z(tool).map(|warning| format!("warning: {warning}\n")));
    }
    layout.add_to(tool, Moment::Return, options::given(options, &UPSTREAM_ROW)?)?;
    Ok(true)
}

impl Instrument for Overdraw {
    const SUMMARY: &'static str = "How often each pixel is shaded, as a table or a heat map";
    const STAGES: Stages = Stages::PIXEL;
    const OPTIONS: &'static [PassOption] = &[WIDTH, HEIGHT, EARLY_Z, POSITION_ROW];

    type Findings = PixelCounts;

    fn apply(tool: &mut Tool<'_>, options: &Options) -> Result<Self> {
        let side = |option: &PassOption, axis: usize| match (options.get(option), tool.surroundings.target) {
            (None, Some(target)) => Ok(target[axis]),
            _ => options::within(options, option, 1..=limits::TEXTURE_SIZE),
        };
        let (width, height) = (side(&WIDTH, 0)?, side(&HEIGHT, 1)?);
        let layout = Self { width, pixels: width.saturating_mul(height), trailer: Trailer::Extent };
        if options.bool(&EARLY_Z) {
            let warning = crate::pixel::force_early_z(tool);
            tool.notes.extend(warning);
        }
        layout.add_to(tool, Moment::Start, options::given(options, &POSITION_ROW)?)?;
        Ok(layout)
    }

    fn decode(&self, buffers: &[Words<'_>]) -> Result<Decoded<PixelCounts>> {
        if !(1..=limits::TEXTURE_SIZE).contains(&self.width) || !(1..=MAX_PIXELS).contains(&self.pixels) {
            return Err(Error::BadMap(format!("no target has {} pixels in rows of {}", self.pixels, self.width)));
        }
        let (words, height) = (buffers[0], self.pixels.div_ceil(self.width));
        let plane = |offset| words.starting_at(offset).take(self.pixels as usize).collect();
        let costs = (self.trailer == Trailer::Costs).then(|| plane(self.trailer_offset()));
        let extent = words.array(self.trailer_offset()).filter(|&it| self.trailer == Trailer::Extent && it != [0, 0]);
        let overflow = extent.map(|[right, bottom]| {
            let (width, height) = (right.max(self.width), bottom.max(height));
            let needed = Self { pixels: width.saturating_mul(height), ..*self }.size();
            Shortfall::Overflowed { needed, options: format!("width={width},height={height}") }
        });
        Ok(Decoded { findings: PixelCounts { width: self.width, height, hits: plane(0), costs }, overflow })
    }
}

impl Overdraw {
    /// The bytes of the buffer.
    pub fn size(self) -> u64 {
        let counts = 4 * u64::from(self.pixels);
        match self.trailer {
            Trailer::None => counts,
            Trailer::Costs => 2 * counts + 4,
            Trailer::Extent => counts + 8,
        }
    }

    fn trailer_offset(self) -> u32 {
        4 * self.pixels
    }

    fn add_to(self, tool: &mut Tool<'_>, moment: Moment, position_row: Option<u32>) -> Result<()> {
        let buffer = tool.add_buffer(BUFFER_NAME, self.size())?;
        for func in tool.shaders(Stages::PIXEL) {
            let (position, writer) = (tool.position(func, position_row)?, tool.writer(buffer, func));
            match moment {
                Moment::Start => self.count(&mut tool.at_start(func), writer, position),
                Moment::Return => {
                    for inst in tool.code(func) {
                        if tool.shader.module.bodies[func][inst].op == Op::Ret {
                            self.count(&mut tool.before(func, inst), writer, position);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn count(self, build: &mut Builder<'_>, writer: Writer, position: Input) {
        let (x, y, one) = (position.load(build, 0), position.load(build, 1), build.u32(1));
        let row = build.with_u32(BinaryOp::Mul, y, self.width);
        let pixel = build.binary(BinaryOp::Add, x, row);
        let in_row = build.compare_u32(Predicate::Ult, x, self.width);
        let in_target = build.compare_u32(Predicate::Ult, pixel, self.pixels);
        let is_inside = build.binary(BinaryOp::And, in_row, in_target);
        build.when(is_inside, |build| {
            let offset = build.with_u32(BinaryOp::Shl, pixel, 2);
            writer.atomic(build, Atomic::Add, offset, one);
            if self.trailer == Trailer::Costs {
                let weight_offset = build.u32(2 * self.trailer_offset());
                let (weight, cost) = (writer.load(build, weight_offset), build.add_u32(offset, self.trailer_offset()));
                writer.atomic(build, Atomic::Add, cost, weight);
            }
        });
        if self.trailer == Trailer::Extent {
            let is_outside = build.binary(BinaryOp::Xor, is_inside, Const::TRUE.into());
            build.when(is_outside, |build| {
                for (coordinate, offset) in [(x, 0), (y, 4)] {
                    let (offset, end) = (build.u32(self.trailer_offset() + offset), build.add_u32(coordinate, 1));
                    writer.atomic(build, Atomic::Max, offset, end);
                }
            });
        }
    }
}
