//! Analyses of DXIL, their cache, and the interface of a pass.

mod address;
mod cache;
mod control;
mod cost;
mod dependence;
mod effects;
mod frequency;
mod frontiers;
mod induction;
mod loops;
mod options;
mod pass;
mod pointers;
mod range;
mod regions;
mod session;
mod uniformity;

pub use address::{Address, Object, Offset};
pub use cache::Analyses;
pub use control::ControlDependence;
pub use cost::cost;
pub use dependence::{Dependences, Direction, Element, MemoryAccess};
pub use dxil_ir::graph::Dominators;
pub use effects::{Effects, Places, is_break_guard, is_opaque_variable};
pub use frequency::Frequencies;
pub use frontiers::Frontiers;
pub use induction::{Counter, Evolution, Induction, Term, Test};
pub use loops::{Loop, Loops};
pub use options::{OptionError, OptionKind, OptionValue, Options, PassOption};
pub use pass::{FunctionUnit, Group, ModuleUnit, Pass, PassError, Run, Settings, Step};
pub use pointers::{pointer_base, pointer_roots};
pub use range::{Range, Ranges};
pub use regions::{Region, Regions};
pub use session::Session;
pub use uniformity::{Extent, Subject, Uniformity};
