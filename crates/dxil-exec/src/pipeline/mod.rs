//! Pipeline files, in the YAML format of LLVM's offload-test-suite: data, bindings, one dispatch or draw, and the
//! results to expect. Where the format leaves something open, it means what that suite's runner does on Direct3D.
//!
//! ```no_run
//! use dxil_exec::Options;
//! use dxil_exec::pipeline::Pipeline;
//!
//! fn passes(yaml: &str, shader: &dxil_shader::Shader) -> Result<bool, Box<dyn std::error::Error>> {
//!     let pipeline = Pipeline::parse(yaml)?;
//!     let outcome = pipeline.run(&[shader], &Options::default())?;
//!     Ok(outcome.verdicts().all(|verdict| verdict.passed()))
//! }
//! ```

mod bind;
mod buffer;
mod image;
mod memory;
mod print;
mod resources;
mod results;
mod samplers;
mod scenes;
#[cfg(test)]
mod tests;
mod work;
mod yaml;

use dxil_container::RootSignature;
use dxil_shader::Shader;

use self::bind::Bound;
pub use self::buffer::{Buffer, DataFormat};
pub use self::print::Listing;
use self::resources::Declarations;
use self::results::Expectation;
pub use self::results::{Mismatch, Verdict};
use self::work::{Canvas, Draw, ShaderSlot, Work, running_order, stage_name};
pub use self::yaml::{FileError, Place};
use crate::raster::{DrawError, Stage, draw_meshes, draw_vertices};
use crate::texture::Texture;
use crate::{BufferView, Counts, Descriptor, Error, Finding, Layout, Machine, Options, Resources, Slot};

/// A pipeline file.
#[derive(Clone, Debug)]
pub struct Pipeline {
    shaders: Vec<ShaderSlot>,
    buffers: Vec<Buffer>,
    declarations: Declarations,
    work: Work,
    expectations: Vec<Expectation>,
}

/// Why a pipeline did not run to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    /// The file does not fit the shaders.
    #[error(transparent)]
    File(#[from] FileError),
    /// The shader at this position cannot run, or was stopped.
    #[error("{1}")]
    Shader(usize, Error),
}

/// What a run left behind.
#[derive(Clone, Debug)]
pub struct Outcome<'p> {
    /// The file's buffers, with what the shaders wrote.
    pub buffers: Vec<Buffer>,
    /// What each shader did, in the order of the file.
    pub shaders: Vec<ShaderOutcome>,
    expectations: &'p [Expectation],
}

/// What one shader did.
#[derive(Clone, Debug, Default)]
pub struct ShaderOutcome {
    /// The lanes of its waves.
    pub wave_size: u32,
    /// How much it ran.
    pub counts: Counts,
    /// The mistakes that [`Options::check`] found.
    pub findings: Vec<Finding>,
}

impl Outcome<'_> {
    /// How each of the file's `Results` came out.
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict<'_>> {
        self.expectations.iter().map(|expectation| expectation.judge(&self.buffers))
    }
}

impl Pipeline {
    /// Reads a pipeline file.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        let root = yaml::parse(text)?;
        let file = root.fields(&[
            "Shaders",
            "Buffers",
            "Samplers",
            "DescriptorSets",
            "Results",
            "Bindings",
            "DispatchParameters",
            "RuntimeSettings",
            "AccelerationStructures",
            // These serve Vulkan, or stages that are refused.
            "PushConstants",
            "RayTracingPipelineConfig",
            "HitGroups",
            "ShaderBindingTable",
        ])?;
        let shaders = file.each("Shaders", ShaderSlot::read)?;
        let buffers = Buffer::read_all(file)?;
        Ok(Self {
            work: Work::read(file, &shaders, &buffers)?,
            declarations: Declarations::read(file, &buffers)?,
            expectations: file.each("Results", |node| Expectation::read(node, &buffers))?,
            shaders,
            buffers,
        })
    }

    /// The buffers before any run.
    pub fn buffers(&self) -> &[Buffer] {
        &self.buffers
    }

    /// The position of the render target among the buffers, if the pipeline draws.
    pub fn render_target(&self) -> Option<usize> {
        match self.work {
            Work::Dispatch(_) => None,
            Work::Draw(canvas, _) => Some(canvas.buffer),
        }
    }

    /// The width and height of the render target, if the pipeline draws.
    pub fn target_size(&self) -> Option<[u32; 2]> {
        self.buffers[self.render_target()?].shape.map(|shape| [shape.size[0], shape.size[1]])
    }

    /// The groups that it dispatches, unless it draws vertices.
    pub fn groups(&self) -> Option<[u32; 3]> {
        match self.work {
            Work::Dispatch(groups) | Work::Draw(_, Draw::Meshes(groups)) => Some(groups),
            Work::Draw(..) => None,
        }
    }

    /// Runs verified `shaders`, given in the order of the file, under the first root signature that they carry.
    pub fn run(&self, shaders: &[&Shader], options: &Options) -> Result<Outcome<'_>, RunError> {
        self.run_with(shaders, options, &mut [])
    }

    /// The same with byte-address buffers that the file does not know, such as those of instrumentation.
    /// They keep what was written even if a shader is stopped.
    pub fn run_with(
        &self,
        shaders: &[&Shader],
        options: &Options,
        extra: &mut [(Slot, Vec<u8>)],
    ) -> Result<Outcome<'_>, RunError> {
        if shaders.len() != self.shaders.len() {
            let stages: Vec<_> = self.shaders.iter().map(|slot| stage_name(slot.stage)).collect();
            let cause = format!(
                "each stage ({}) needs one shader, but the number given is {}",
                stages.join(", "),
                shaders.len()
            );
            return Err(self.shaders[0].place.error(cause).into());
        }
        self.check_memory()?;
        let order = running_order(&self.shaders);
        let mut stages =
            order.iter().map(|&index| self.prepare(index, shaders[index], options)).collect::<Result<Vec<_>, _>>()?;

        let mut bound = Bound::new(&self.declarations, &self.buffers, self.root_signature(shaders)?.as_ref())?;
        let add = |(slot, bytes): &mut (Slot, Vec<u8>)| {
            let buffer = bound.resources.add_buffer(std::mem::take(bytes));
            bound.resources.bind(*slot, Descriptor::Buffer(BufferView::new(buffer, Layout::Raw)));
            buffer
        };
        let added: Vec<_> = extra.iter_mut().map(add).collect();
        for (shader, slot) in shaders.iter().zip(&self.shaders).filter(|(shader, _)| !shader.facts.is_library()) {
            bound.check_against(shader, slot.place)?;
        }

        let mut buffers = self.buffers.clone();
        let ran = match &self.work {
            Work::Dispatch(groups) => {
                stages[0].machine.dispatch(&mut bound.resources, *groups).map_err(|error| RunError::Shader(0, error))
            }
            Work::Draw(canvas, draw) => (self.draw(canvas, draw, &mut stages, &mut bound.resources))
                .map(|image| buffers[canvas.buffer].data[0] = image.to_bytes()),
        };
        extra.iter_mut().zip(added).for_each(|((_, bytes), buffer)| *bytes = bound.resources.take_buffer(buffer));
        ran?;
        bound.read_back(&mut buffers);

        let mut shaders = vec![ShaderOutcome::default(); stages.len()];
        for (index, Stage { machine, .. }) in order.into_iter().zip(stages) {
            shaders[index] = ShaderOutcome {
                wave_size: machine.wave_size(),
                counts: machine.counts(),
                findings: machine.findings().to_vec(),
            };
        }
        Ok(Outcome { buffers, shaders, expectations: &self.expectations })
    }

    /// The first that any of the shaders carries.
    fn root_signature(&self, shaders: &[&Shader]) -> Result<Option<RootSignature>, FileError> {
        let parse = |index: usize| {
            let damaged = |error| {
                self.shaders[index].place.error(format_args!("the shader's root signature is damaged: {error}"))
            };
            Some(RootSignature::parse(shaders[index].facts.root_signature.as_ref()?).map_err(damaged))
        };
        running_order(&self.shaders).into_iter().find_map(parse).transpose()
    }

    /// As on Direct3D, the name of the entry point matters only in a library.
    fn prepare<'s>(&self, index: usize, shader: &'s Shader, options: &Options) -> Result<Stage<'s>, RunError> {
        let (slot, facts) = (&self.shaders[index], &shader.facts);
        let entry = facts
            .entry_points
            .iter()
            .find(|entry| entry.stage == slot.stage && (!facts.is_library() || entry.name == slot.entry));
        let entry = entry.ok_or_else(|| {
            let (wanted, given) = (stage_name(slot.stage), stage_name(facts.stage));
            slot.place.error(match facts.is_library() {
                true => format!("the library has no {wanted} shader named '{}'", slot.entry),
                false => format!("the shader given for this {wanted} stage is a {given} shader"),
            })
        })?;
        let machine = Machine::new(shader, entry, options).map_err(|error| RunError::Shader(index, error))?;
        Ok(Stage { machine, entry, flags: if facts.is_library() { entry.flags } else { facts.flags } })
    }

    fn draw(
        &self,
        canvas: &Canvas,
        draw: &Draw,
        stages: &mut [Stage],
        resources: &mut Resources,
    ) -> Result<Texture, RunError> {
        let mut color = Texture::from_fn(canvas.shape, canvas.format, |_| [0; 4]);
        let (amplification, stages) = stages.split_last_chunk_mut().expect("a draw has two stages or three");
        let status = match *draw {
            Draw::Vertices { ref list, buffer } => {
                let bytes = buffer.map_or(&[][..], |buffer| &self.buffers[buffer].data[0]);
                draw_vertices(stages, resources, (list, bytes), &mut color)
            }
            Draw::Meshes(groups) => draw_meshes(amplification.first_mut(), stages, resources, groups, &mut color),
        };
        status.map(|()| color).map_err(|error| match error {
            DrawError::Shader(stage, error) => {
                RunError::Shader(self.shaders.iter().take_while(|slot| slot.stage != stage).count(), error)
            }
            error => self.shaders[0].place.error(error).into(),
        })
    }
}
