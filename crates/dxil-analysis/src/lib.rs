//! Analyses of DXIL, their cache, and the interface of a pass.

mod cache;
mod control;
mod effects;
mod loops;
mod options;
mod pass;
mod pointers;
mod session;
mod uniformity;

pub use cache::Analyses;
pub use control::ControlDependence;
pub use dxil_ir::graph::Dominators;
pub use effects::{Effects, Places, is_opaque_variable};
pub use loops::{Loop, Loops};
pub use options::{OptionError, OptionKind, OptionValue, Options, PassOption};
pub use pass::{FunctionUnit, Group, ModuleUnit, Pass, PassError, Run, Settings, Step};
pub use pointers::{pointer_base, pointer_roots};
pub use session::Session;
pub use uniformity::{Extent, Subject, Uniformity};
