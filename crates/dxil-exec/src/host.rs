//! The pipeline around a shader: where its inputs come from and its outputs go.

use std::sync::Arc;

use dxil_ir::{Func, Inst, Scalar};
use dxil_shader::{DxOp, Resource, ResourceProperties};

use crate::ray::Ray;
use crate::texture::Texel;
use crate::{Handle, Resources, Slot, TextureId, Typed, read_scalar, write_scalar};

/// All that a shader talks to besides its resources. `thread` counts lanes from the start of the wave or group, and
/// values are bits, as in [`dxil_ir::scalar`]. `()` is the host of a compute shader, which needs nothing.
#[expect(unused_variables, reason = "the defaults ignore their arguments")]
pub trait Host {
    /// A component of an input signature, as a `ty`.
    fn input(&mut self, thread: u32, cell: Cell, source: Source, ty: Scalar, origin: Origin) -> u64 {
        0
    }

    /// Takes a component of an output signature. Helper lanes write nothing.
    fn output(&mut self, thread: u32, cell: Cell, target: Target, value: Typed) {}

    /// Performs an operation that belongs to a stage, such as `SetMeshOutputCounts`, `Coverage` or `TraceRay`.
    /// Returns whether it is supported.
    fn call(&mut self, call: Call<'_>) -> bool {
        matches!(call.callee, Callee::Start | Callee::Finish)
    }

    /// Reads memory that the host keeps: a [`Storage::Hosted`](crate::Storage::Hosted) buffer, or what
    /// `GetMeshPayload` or `GetNodeRecordPtr` points to. The host's result for those is the number of the `memory`.
    fn read(&mut self, memory: u32, address: u64, ty: Scalar, origin: Origin) -> u64 {
        0
    }

    /// Writes such memory.
    fn write(&mut self, memory: u32, address: u64, value: Typed) {}

    /// Finds a descriptor.
    fn resolve(&mut self, resources: &mut Resources, request: Request<'_>) -> Option<Handle> {
        resources.handle(request.slot)
    }

    /// What a load gives outside a texture that cannot be written, if not what Direct3D says.
    fn texel_outside(&mut self, texture: TextureId, position: [u32; 4]) -> Option<Texel> {
        None
    }

    /// Hears that a texel is being written, with `old` being `None` if it is out of bounds.
    fn texel_written(&mut self, texture: TextureId, position: [u32; 4], old: Option<Texel>, new: Texel) {}

    /// Hears that a ray query starts.
    fn ray_traced(&mut self, thread: u32, ray: &Ray, flags: u32, mask: u32) {}
}

impl Host for () {}

/// One component of a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The element's position in the signature.
    pub element: u32,
    /// The row within the element. It may be out of range.
    pub row: u32,
    /// The column within the element.
    pub column: u32,
}

/// Which value of an input is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// The thread's own, interpolated as declared.
    Own,
    /// That of a vertex of the primitive or patch: an indexed input, or `GetAttributeAtVertex`.
    Vertex(u32),
    /// `EvaluateAttributeCentroid`.
    Centroid,
    /// `EvaluateAttributeAtSample`.
    Sample(u32),
    /// `EvaluateAttributeSnapped`, in sixteenths of a pixel from -8 to 7.
    Offset([i32; 2]),
    /// An output of the hull shader for this control point.
    ControlPoint(u32),
    /// A patch constant.
    PatchConstant,
}

/// Whose output is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    /// The thread's own.
    Own,
    /// The patch's.
    PatchConstant,
    /// That of a mesh's vertex.
    Vertex(u32),
    /// That of a mesh's primitive.
    Primitive(u32),
}

/// The instruction that asks for a value, and which scalar of its result that becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    /// The function.
    pub func: Func,
    /// The instruction.
    pub inst: Inst,
    /// The position among the scalars of its result.
    pub component: u32,
}

/// What a [`Call`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// A DXIL operation. Only a group's first thread calls `DispatchMesh`.
    Op(DxOp),
    /// A function that a library only declares.
    External(Func),
    /// The start of a function with parameters or a result: the results are its arguments, and the records are
    /// what its pointers point to.
    Start,
    /// Its end: the arguments are its result, and the records are as at the start.
    Finish,
}

/// One thread's call into the pipeline.
#[derive(Debug)]
pub struct Call<'a> {
    /// Who calls.
    pub thread: u32,
    /// What is called.
    pub callee: Callee,
    /// The scalars of the arguments after the opcode, except pointers.
    pub args: &'a [Typed],
    /// What the pointer arguments point to. Changes are copied back.
    pub records: &'a mut [Record],
    /// The scalars of the result, zero at first.
    pub results: &'a mut [Typed],
}

/// A payload, or another object that is passed by pointer.
#[derive(Debug)]
pub struct Record {
    /// Its scalars.
    pub fields: Arc<[Field]>,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Record {
    /// The value of each field.
    pub fn values(&self) -> impl Iterator<Item = Typed> {
        let read = |&Field { offset, ty }| Typed { ty, bits: read_scalar(&self.bytes, offset.into(), ty).unwrap_or(0) };
        self.fields.iter().map(read)
    }

    /// Sets each field in turn to the `bits` for it.
    pub fn fill(&mut self, mut bits: impl FnMut(Field) -> u64) {
        for &field in self.fields.iter() {
            write_scalar(&mut self.bytes, field.offset.into(), Typed { ty: field.ty, bits: bits(field) });
        }
    }
}

/// A scalar within an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// Where it starts, in bytes.
    pub offset: u32,
    /// Its type.
    pub ty: Scalar,
}

/// A shader's request for a descriptor.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// Where it looks.
    pub slot: Slot,
    /// The declaration, unless the slot is in a heap.
    pub declaration: Option<&'a Resource>,
    /// What it expects.
    pub properties: ResourceProperties,
}
