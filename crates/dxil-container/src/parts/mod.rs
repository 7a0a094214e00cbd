//! The content of each kind of part.

mod code;
mod identity;
mod pipeline_state;

pub use code::{Code, ProgramHeader};
pub use identity::{CompilerVersion, PdbName, ShaderHash};
pub use pipeline_state::{
    BindingType, Difference, ElementShape, PipelineBinding, PipelineElement, PipelineLayout, PipelineState, RuntimeInfo,
};
