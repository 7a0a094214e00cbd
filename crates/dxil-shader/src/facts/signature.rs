//! Signatures: the values that pass between stages.

use std::ops::{Index, IndexMut};

use dxil_ir::coded_enum;

use super::{ComponentType, UnknownTags};

/// An entry point's three signatures. An operation names an element by its position in one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signatures {
    /// What the previous stage gives.
    pub input: Vec<SignatureElement>,
    /// What the next stage gets.
    pub output: Vec<SignatureElement>,
    /// A hull shader's outputs or a domain shader's inputs for each patch, or a mesh shader's for each primitive.
    pub patch_constant: Vec<SignatureElement>,
}

/// One of an entry point's three signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// What the previous stage gives.
    Input,
    /// What the next stage gets.
    Output,
    /// A patch's constants, or a primitive's attributes.
    Patch,
}

impl Side {
    /// All three, in the order in which metadata and containers have them.
    pub const ALL: [Self; 3] = [Self::Input, Self::Output, Self::Patch];
}

impl Index<Side> for Signatures {
    type Output = Vec<SignatureElement>;

    fn index(&self, side: Side) -> &Vec<SignatureElement> {
        match side {
            Side::Input => &self.input,
            Side::Output => &self.output,
            Side::Patch => &self.patch_constant,
        }
    }
}

impl IndexMut<Side> for Signatures {
    fn index_mut(&mut self, side: Side) -> &mut Vec<SignatureElement> {
        match side {
            Side::Input => &mut self.input,
            Side::Output => &mut self.output,
            Side::Patch => &mut self.patch_constant,
        }
    }
}

impl Signatures {
    /// The elements of all three.
    pub fn elements(&self) -> impl Iterator<Item = &SignatureElement> {
        Side::ALL.into_iter().flat_map(|side| &self[side])
    }

    /// The same, to change.
    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut SignatureElement> {
        [&mut self.input, &mut self.output, &mut self.patch_constant].into_iter().flatten()
    }

    /// Whether a pixel shader with these inputs runs once for each sample.
    pub fn runs_per_sample(&self) -> bool {
        self.input.iter().any(|input| {
            input.semantic == Semantic::SampleIndex
                || matches!(input.interpolation, Interpolation::LinearSample | Interpolation::LinearNoPerspectiveSample)
        })
    }
}

/// One semantic: `rows` registers of `columns` components.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SignatureElement {
    /// As declared. DXC writes the element's position here, and reads nothing from it.
    pub id: u32,
    /// The semantic, without its index.
    pub name: String,
    /// The semantic's index for each row.
    pub indices: Vec<u32>,
    /// What the system makes of it.
    pub semantic: Semantic,
    /// The type of each component.
    pub component_type: ComponentType,
    /// How a pixel shader's input is interpolated.
    pub interpolation: Interpolation,
    /// How many registers it takes.
    pub rows: u32,
    /// How many components of each.
    pub columns: u8,
    /// The first register; `None` if the element is not packed into any.
    pub start_row: Option<u32>,
    /// The first component, likewise.
    pub start_column: Option<u8>,
    /// A geometry shader's output stream.
    pub stream: u32,
    /// The columns whose row the code chooses at run time. Derived.
    pub dynamic_index_mask: u8,
    /// The columns that the code reads or writes. Derived.
    pub usage_mask: u8,
    /// What this version does not know.
    pub unknown: UnknownTags,
}

impl SignatureElement {
    /// Its first row and column, if it is in registers.
    pub fn start(&self) -> Option<(u32, u8)> {
        self.start_row.zip(self.start_column)
    }
}

coded_enum! {
    /// The system value that an element carries.
    #[derive(Default)]
    pub enum Semantic {
        #[default]
        Arbitrary = 0 "arbitrary",
        VertexId = 1 "SV_VertexID",
        InstanceId = 2 "SV_InstanceID",
        Position = 3 "SV_Position",
        RenderTargetArrayIndex = 4 "SV_RenderTargetArrayIndex",
        ViewportArrayIndex = 5 "SV_ViewportArrayIndex",
        ClipDistance = 6 "SV_ClipDistance",
        CullDistance = 7 "SV_CullDistance",
        OutputControlPointId = 8 "SV_OutputControlPointID",
        DomainLocation = 9 "SV_DomainLocation",
        PrimitiveId = 10 "SV_PrimitiveID",
        GsInstanceId = 11 "SV_GSInstanceID",
        SampleIndex = 12 "SV_SampleIndex",
        IsFrontFace = 13 "SV_IsFrontFace",
        Coverage = 14 "SV_Coverage",
        InnerCoverage = 15 "SV_InnerCoverage",
        Target = 16 "SV_Target",
        Depth = 17 "SV_Depth",
        DepthLessEqual = 18 "SV_DepthLessEqual",
        DepthGreaterEqual = 19 "SV_DepthGreaterEqual",
        StencilRef = 20 "SV_StencilRef",
        DispatchThreadId = 21 "SV_DispatchThreadID",
        GroupId = 22 "SV_GroupID",
        GroupIndex = 23 "SV_GroupIndex",
        GroupThreadId = 24 "SV_GroupThreadID",
        TessFactor = 25 "SV_TessFactor",
        InsideTessFactor = 26 "SV_InsideTessFactor",
        ViewId = 27 "SV_ViewID",
        Barycentrics = 28 "SV_Barycentrics",
        ShadingRate = 29 "SV_ShadingRate",
        CullPrimitive = 30 "SV_CullPrimitive",
        StartVertexLocation = 31 "SV_StartVertexLocation",
        StartInstanceLocation = 32 "SV_StartInstanceLocation",
        Invalid = 33 "invalid",
    }
}

impl Semantic {
    /// Whether it is one of the three ways to write a pixel's depth.
    pub fn is_depth(self) -> bool {
        matches!(self, Self::Depth | Self::DepthLessEqual | Self::DepthGreaterEqual)
    }
}

coded_enum! {
    /// How a value varies across a primitive.
    #[derive(Default)]
    pub enum Interpolation {
        #[default]
        Undefined = 0 "undefined",
        Constant = 1 "nointerpolation",
        Linear = 2 "linear",
        LinearCentroid = 3 "centroid",
        LinearNoPerspective = 4 "noperspective",
        LinearNoPerspectiveCentroid = 5 "noperspective centroid",
        LinearSample = 6 "sample",
        LinearNoPerspectiveSample = 7 "noperspective sample",
        Invalid = 8 "invalid",
    }
}
