//! Runs DXIL on the CPU, and tells whether two shaders do the same thing.
//!
//! A [`Machine`] decodes one entry point into flat register code, which it runs a wave of lanes at a time on
//! [`Resources`]. A [`Host`] plays the pipeline around it.
//!
//! ```no_run
//! use dxil_exec::{BufferView, Descriptor, Layout, Machine, Options, Resources, Slot};
//! use dxil_shader::{ResourceClass, Shader};
//!
//! fn run(shader: &Shader) -> Result<Vec<u8>, dxil_exec::Error> {
//!     let mut resources = Resources::default();
//!     let output = resources.add_buffer(vec![0; 1024]);
//!     let u0 = Slot::Register { class: ResourceClass::Uav, space: 0, register: 0 };
//!     resources.bind(u0, Descriptor::Buffer(BufferView::new(output, Layout::Structured(4))));
//!
//!     let mut machine = Machine::new(shader, &shader.facts.entry_points[0], &Options::default())?;
//!     machine.dispatch(&mut resources, [4, 1, 1])?;
//!     Ok(resources[output].to_vec())
//! }
//! ```

mod code;
pub mod equiv;
mod host;
mod machine;
pub mod pipeline;
mod raster;
pub mod ray;
mod report;
mod resources;
mod scalars;
pub mod texture;

pub use host::{Call, Callee, Cell, Field, Host, Origin, Record, Request, Source, Target};
pub use machine::{LaneMask, Machine, Options};
pub use report::{Counts, Error, Fault, Finding, Site, Thread};
pub use resources::{BufferId, BufferView, Descriptor, Handle, Layout, Resources, Slot, Storage, TextureId};
pub use scalars::{Typed, read_scalar, write_scalar};
