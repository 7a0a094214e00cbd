//! The intermediate representation of DXIL: LLVM 3.7 in arenas.
//!
//! A [`Module`] is a [`Context`] (types, constants, metadata, declarations) and a [`Body`] for each defined
//! function. The two are separate so that a pass can hold `&mut Body` and `&mut Context` at once.
//!
//! Everything is named by a 32-bit handle. Types, constants and attribute lists are interned, so they are equal
//! when their handles are. An instruction is its own result, and knows its uses.
//!
//! Debug records sit in blocks like instructions, but walks skip them and their operands count as no uses. A pass
//! that never asks for them cannot let them change the code, and they follow replacement by themselves.
//!
//! ```
//! use dxil_ir::{BinaryOp, Body, Builder, Emit, Function, Module, Type};
//!
//! let mut module = Module::default();
//! let signature = module.cx.types.function(Type::I32, &[Type::I32]);
//! let double = module.cx.add_function(Function::new("double", signature));
//!
//! let mut body = Body::new(&[Type::I32]);
//! let (x, entry) = (body.arg(0), body.append_block());
//! let mut build = Builder::at_end(&mut module.cx, &mut body, entry);
//! let sum = build.binary(BinaryOp::Add, x, x);
//! build.ret(Some(sum));
//! module.bodies.insert(double, body);
//!
//! assert_eq!(module.bodies[double].uses(x).count(), 2);
//! ```

mod attributes;
mod body;
mod builder;
mod cloner;
mod coded_enum;
mod constants;
mod context;
mod extras;
mod globals;
pub mod graph;
pub mod handle;
mod instruction;
mod layout;
pub mod limits;
pub mod metadata;
mod module;
mod naming;
pub mod scalar;
mod types;
pub mod typing;
mod value;
mod verify;

pub use attributes::{Attribute, AttributeKind, AttributeList, AttributeSlot, Attributes};
pub use body::{Body, Cursor, DebugRecord, Location, Revision, Use};
pub use builder::{Builder, Emit};
pub use cloner::{Cloner, Edge, taken_target};
pub use constants::{Const, ConstExpr, ConstKind, Constants};
pub use context::Context;
pub use extras::{Extras, ExtrasData, ExtrasTable, FieldPath, FieldPaths};
pub use globals::{Func, Function, Global, Globals, Linkage, Symbol, Variable};
pub use instruction::{
    Access, Align, AtomicOp, Atomicity, BinaryOp, CastOp, DebugKind, Flags, InstData, Op, Ordering, Predicate,
};
pub use layout::DataLayout;
pub use metadata::{AttachmentKind, Meta, Metadata};
pub use module::{Bodies, Module};
pub use scalar::Scalar;
pub use types::{AddressSpace, StructType, Type, TypeKind, Types};
pub use value::{Arg, Block, Inst, Value, ValueKind};
pub use verify::{VerifyError, check_operation, verify};
