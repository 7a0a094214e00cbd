//! `RDAT`: what the runtime knows of a library's resources, functions, nodes and subobjects.
//!
//! The part is a small container of its own: a buffer of strings, a buffer of lists, a buffer of bytes, and tables
//! whose records are words that point into those. The validator compares it byte for byte with its own, so even the
//! order in which strings are first met is part of the format.

mod builder;
mod functions;
mod nodes;
mod reader;
mod stages;
mod subobjects;

use dxil_ir::coded_enum;
use dxil_shader::Shader;

use crate::derive::Needs;
use builder::Builder;
pub use subobjects::read_subobjects;

const VERSION: u32 = 0x10;

/// A reference to nothing.
const NULL: u32 = u32::MAX;

coded_enum! {
    /// The sections of the part, in the order in which they are written.
    enum Section {
        Strings = 1 "the strings",
        Resources = 3 "the resource table",
        Functions = 4 "the function table",
        Lists = 2 "the lists",
        Bytes = 5 "the raw bytes",
        Subobjects = 6 "the subobject table",
        NodeIds = 7 "the table of node names",
        NodeAttributes = 9 "the table of node attributes",
        PortAttributes = 8 "the table of input and output attributes",
        Ports = 10 "the table of node inputs and outputs",
        Nodes = 11 "the node table",
        SignatureElements = 13 "the table of signature elements",
        VertexShaders = 14 "the table of vertex shaders",
        PixelShaders = 15 "the table of pixel shaders",
        HullShaders = 16 "the table of hull shaders",
        DomainShaders = 17 "the table of domain shaders",
        GeometryShaders = 18 "the table of geometry shaders",
        ComputeShaders = 19 "the table of compute shaders",
        MeshShaders = 20 "the table of mesh shaders",
        AmplificationShaders = 21 "the table of amplification shaders",
    }
}

/// The `RDAT` part of a library, in the layout of its validator.
pub fn write(shader: &Shader, needs: &Needs) -> Vec<u8> {
    let validator = shader.facts.validator;
    let mut builder = Builder::new(validator.at_least(1, 7));
    functions::add(&mut builder, shader, needs);
    if validator.at_least(1, 4) {
        shader.facts.subobjects.iter().for_each(|subobject| subobjects::add(&mut builder, subobject));
    }
    builder.finish()
}
