//! The shapes of resources, and how each is addressed.

use dxil_ir::coded_enum;

coded_enum! {
    /// The shape of a resource.
    #[derive(Default)]
    pub enum ResourceKind {
        #[default]
        Invalid = 0 "invalid",
        Texture1D = 1 "Texture1D",
        Texture2D = 2 "Texture2D",
        Texture2DMs = 3 "Texture2DMS",
        Texture3D = 4 "Texture3D",
        TextureCube = 5 "TextureCube",
        Texture1DArray = 6 "Texture1DArray",
        Texture2DArray = 7 "Texture2DArray",
        Texture2DMsArray = 8 "Texture2DMSArray",
        TextureCubeArray = 9 "TextureCubeArray",
        TypedBuffer = 10 "Buffer",
        RawBuffer = 11 "ByteAddressBuffer",
        StructuredBuffer = 12 "StructuredBuffer",
        CBuffer = 13 "cbuffer",
        Sampler = 14 "SamplerState",
        TBuffer = 15 "tbuffer",
        AccelerationStructure = 16 "RaytracingAccelerationStructure",
        FeedbackTexture2D = 17 "FeedbackTexture2D",
        FeedbackTexture2DArray = 18 "FeedbackTexture2DArray",
    }
}

impl ResourceKind {
    /// Whether it is a texture whose texels can be read, which a feedback texture's cannot.
    pub fn is_texture(self) -> bool {
        (Self::Texture1D..=Self::TextureCubeArray).contains(&self)
    }

    /// Whether its elements have a format: it is such a texture, or a typed buffer.
    pub fn is_typed(self) -> bool {
        self.is_texture() || self == Self::TypedBuffer
    }

    /// Whether it is a cube, or an array of cubes.
    pub fn is_cube(self) -> bool {
        matches!(self, Self::TextureCube | Self::TextureCubeArray)
    }

    /// Whether each texel has several samples.
    pub fn is_multisampled(self) -> bool {
        matches!(self, Self::Texture2DMs | Self::Texture2DMsArray)
    }

    /// Whether it records what sampling touches.
    pub fn is_feedback(self) -> bool {
        matches!(self, Self::FeedbackTexture2D | Self::FeedbackTexture2DArray)
    }

    /// Whether it has mip levels.
    pub fn has_mips(self) -> bool {
        self.is_texture() && !self.is_multisampled()
    }

    /// Whether it is an array of slices.
    pub fn has_slices(self) -> bool {
        use ResourceKind::*;
        matches!(self, Texture1DArray | Texture2DArray | Texture2DMsArray | TextureCubeArray | FeedbackTexture2DArray)
    }

    /// How many coordinates choose a place within one slice.
    pub fn axis_count(self) -> usize {
        match self {
            Self::Texture2D | Self::Texture2DArray => 2,
            _ if self.is_multisampled() || self.is_feedback() => 2,
            Self::Texture3D | Self::TextureCube | Self::TextureCubeArray => 3,
            _ => 1,
        }
    }

    /// The same, and one for the slice.
    pub fn coordinate_count(self) -> usize {
        self.axis_count() + usize::from(self.has_slices())
    }

    /// Along how many axes an access can be offset.
    pub fn offset_count(self) -> usize {
        if self.is_cube() { 0 } else { self.axis_count() }
    }
}
