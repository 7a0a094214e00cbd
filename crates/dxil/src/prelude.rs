//! What it takes to write a pass or build a shader: `use dxil::prelude::*`.

pub use dxil_analysis::{FunctionUnit, ModuleUnit, Pass};
pub use dxil_ir::{BinaryOp, Block, Body, Builder, CastOp, Context, Emit, Inst, Op, Predicate, Type, Value};
pub use dxil_shader::{DxCall, DxOp, EmitDx, EmitHandle, Param, ResourceClass, Shader, Stage, Version};

pub use crate::{Level, Pipeline};
