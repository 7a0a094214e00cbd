//! DXIL's operations: their table, a view of a call, and their declarations.

mod call;
mod declare;
mod param;
mod row;
mod table;

pub use call::DxCall;
pub use declare::EmitDx;
pub use param::Param;
pub use row::{Declared, Effect, Lanes, OpInfo, OpType, Overloads, Parameter};
pub use table::DxOp;

/// What the name of every operation's declaration starts with.
pub const DX_OP_PREFIX: &str = "dx.op.";

impl std::fmt::Display for DxOp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.info().name)
    }
}
