//! Stages and versions.

use std::fmt;

use dxil_ir::coded_enum;

coded_enum! {
    /// What kind of shader a module or an entry point is. The name is a target profile's prefix, where it has one.
    pub enum Stage {
        Pixel = 0 "ps",
        Vertex = 1 "vs",
        Geometry = 2 "gs",
        Hull = 3 "hs",
        Domain = 4 "ds",
        Compute = 5 "cs",
        Library = 6 "lib",
        RayGeneration = 7 "raygeneration",
        Intersection = 8 "intersection",
        AnyHit = 9 "anyhit",
        ClosestHit = 10 "closesthit",
        Miss = 11 "miss",
        Callable = 12 "callable",
        Mesh = 13 "ms",
        Amplification = 14 "as",
        Node = 15 "node",
    }
}

impl Stage {
    /// Whether a module can have this stage and shader model as its target profile, as `ms_6_5` is one.
    pub fn has_profile(self, model: Version) -> bool {
        let first = match self {
            Self::Pixel | Self::Vertex | Self::Geometry | Self::Hull | Self::Domain | Self::Compute => 0,
            Self::Library if model == Version::OFFLINE_LIBRARY => return true,
            Self::Library => 1,
            Self::Mesh | Self::Amplification => 5,
            _ => return false,
        };
        (Version::new(6, first)..=Version::PREVIEW_SHADER_MODEL).contains(&model)
    }

    /// Whether it is one of the six stages of a ray-tracing pipeline.
    pub fn is_ray_tracing(self) -> bool {
        (Self::RayGeneration..=Self::Callable).contains(&self)
    }
}

bitflags::bitflags! {
    /// A set of stages, with the bits that `RDAT` gives them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Stages: u32 {
        #[doc = "Pixel shaders."] const PIXEL = 1 << 0;
        #[doc = "Vertex shaders."] const VERTEX = 1 << 1;
        #[doc = "Geometry shaders."] const GEOMETRY = 1 << 2;
        #[doc = "Hull shaders."] const HULL = 1 << 3;
        #[doc = "Domain shaders."] const DOMAIN = 1 << 4;
        #[doc = "Compute shaders."] const COMPUTE = 1 << 5;
        #[doc = "A library's plain functions."] const LIBRARY = 1 << 6;
        #[doc = "Ray generation shaders."] const RAY_GENERATION = 1 << 7;
        #[doc = "Intersection shaders."] const INTERSECTION = 1 << 8;
        #[doc = "Any-hit shaders."] const ANY_HIT = 1 << 9;
        #[doc = "Closest-hit shaders."] const CLOSEST_HIT = 1 << 10;
        #[doc = "Miss shaders."] const MISS = 1 << 11;
        #[doc = "Callable shaders."] const CALLABLE = 1 << 12;
        #[doc = "Mesh shaders."] const MESH = 1 << 13;
        #[doc = "Amplification shaders."] const AMPLIFICATION = 1 << 14;
        #[doc = "Work-graph nodes."] const NODE = 1 << 15;
    }
}

impl Stages {
    /// Every stage.
    pub const ALL: Self = Self::all();
    /// Those that run in thread groups.
    pub const GROUPS: Self = Self::COMPUTE.union(Self::MESH).union(Self::AMPLIFICATION).union(Self::NODE);
    /// Those whose lanes can form quads.
    pub const QUADS: Self = Self::GROUPS.union(Self::PIXEL).union(Self::LIBRARY);
    /// Those that can trace a ray.
    pub const TRACING: Self = Self::LIBRARY.union(Self::RAY_GENERATION).union(Self::CLOSEST_HIT).union(Self::MISS);
    /// Those that run for a hit.
    pub const HITS: Self = Self::LIBRARY.union(Self::INTERSECTION).union(Self::ANY_HIT).union(Self::CLOSEST_HIT);

    /// Whether `stage` is in the set.
    #[inline]
    pub fn has(self, stage: Stage) -> bool {
        self.contains(stage.into())
    }
}

impl From<Stage> for Stages {
    #[inline]
    fn from(stage: Stage) -> Self {
        Self::from_bits_retain(1 << stage.code())
    }
}

/// A shader model, or a version of DXIL or of the validator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The number before the dot.
    pub major: u32,
    /// The number after it.
    pub minor: u32,
}

impl Version {
    /// The shader model of the experimental operations. Its modules load, but no validator accepts them yet.
    pub const PREVIEW_SHADER_MODEL: Self = Self::new(6, 10);
    /// The shader model of `lib_6_x`, a library that only a linker reads.
    pub const OFFLINE_LIBRARY: Self = Self::new(6, 15);

    /// `major.minor`.
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }

    /// Whether this is `major.minor` or later. Validator version 0.0 counts as the newest.
    #[inline]
    pub fn at_least(self, major: u32, minor: u32) -> bool {
        self >= Self::new(major, minor) || self == Self::default()
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}
