//! The kinds of instrumentation, and what each has to provide.

use std::fmt;

use dxil_analysis::{Options, PassOption};
use dxil_shader::{Shader, Stages};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::tool::Tool;
use crate::{Decoded, Export, Present, Result, Words};

/// A kind of instrumentation. A value of the type is its entry in the map: all that decoding needs.
///
/// Users store maps, so a field that is added later needs a default, and none may change its name or meaning.
pub trait Instrument: Serialize + DeserializeOwned {
    /// What it finds out, in a line.
    const SUMMARY: &'static str;
    /// The shaders that it fits: those whose own stage, or that of an entry point, is among these.
    const STAGES: Stages;
    /// The options that it accepts.
    const OPTIONS: &'static [PassOption];

    /// What the buffers say.
    type Findings: Present;

    /// Changes the shader before its instructions are numbered, and so before any kind is applied.
    fn prepare(_shader: &mut Shader) -> Result<()> {
        Ok(())
    }

    /// Adds the buffers and the code. It observes only [`Tool::code`], so that kinds do not see each other.
    fn apply(tool: &mut Tool<'_>, options: &Options) -> Result<Self>;

    /// Reads as many buffers as `apply` added, in that order. They may be cut short, which the caller reports.
    fn decode(&self, buffers: &[Words<'_>]) -> Result<Decoded<Self::Findings>>;
}

macro_rules! kinds {
    ($($name:literal $variant:ident $layout:ty,)*) => {
        /// A kind of instrumentation.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        pub enum Kind {
            $(#[doc = concat!("`", $name, "`.")] #[serde(rename = $name)] $variant,)*
        }

        /// What decoding one kind's buffers needs.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "kind", content = "layout")]
        pub enum Layout {
            $(#[doc = concat!("That of `", $name, "`.")] #[serde(rename = $name)] $variant($layout),)*
        }

        /// What one kind's buffers say.
        #[derive(Clone, Debug, Serialize)]
        #[serde(untagged)]
        pub enum Findings {
            $(#[doc = concat!("Those of `", $name, "`.")] $variant(<$layout as Instrument>::Findings),)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Its name on the command line and in maps.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What it finds out, in a line.
            pub fn summary(self) -> &'static str {
                match self { $(Self::$variant => <$layout>::SUMMARY,)* }
            }

            /// The stages that it fits.
            pub fn stages(self) -> Stages {
                match self { $(Self::$variant => <$layout>::STAGES,)* }
            }

            /// The options that it accepts.
            pub fn options(self) -> &'static [PassOption] {
                match self { $(Self::$variant => <$layout>::OPTIONS,)* }
            }

            pub(crate) fn prepare(self, shader: &mut Shader) -> Result<()> {
                match self { $(Self::$variant => <$layout>::prepare(shader),)* }
            }

            pub(crate) fn apply(self, tool: &mut Tool<'_>, options: &Options) -> Result<Layout> {
                match self { $(Self::$variant => <$layout>::apply(tool, options).map(Layout::$variant),)* }
            }
        }

        impl Layout {
            /// Whose it is.
            pub fn kind(&self) -> Kind {
                match self { $(Self::$variant(_) => Kind::$variant,)* }
            }

            pub(crate) fn decode(&self, buffers: &[Words<'_>]) -> Result<Decoded<Findings>> {
                match self { $(Self::$variant(layout) => Ok(layout.decode(buffers)?.map(Findings::$variant)),)* }
            }
        }

        impl fmt::Display for Findings {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self { $(Self::$variant(findings) => findings.fmt(f),)* }
            }
        }

        impl Present for Findings {
            fn export(&self, format: Export) -> Option<Vec<u8>> {
                match self { $(Self::$variant(findings) => findings.export(format),)* }
            }

            fn has_faults(&self) -> bool {
                match self { $(Self::$variant(findings) => findings.has_faults(),)* }
            }
        }
    };
}

kinds! {
    "overdraw" Overdraw crate::overdraw::Overdraw,
    "access" Access crate::access::Access,
    "non-uniform" NonUniform crate::non_uniform::NonUniform,
    "debug-break" DebugBreak crate::debug_break::DebugBreak,
    "mesh-output" MeshOutput crate::mesh::MeshOutput,
    "ray-log" RayLog crate::ray_log::RayLog,
    "coverage" Coverage crate::coverage::Coverage,
    "bounds" Bounds crate::bounds::Bounds,
    "nan" Nan crate::nan::Nan,
    "trace" Trace crate::trace::Trace,
}

impl Kind {
    /// The kind of this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// Whether it can be applied to `shader`.
    pub fn fits(self, shader: &Shader) -> bool {
        crate::tool::fits(&shader.facts, self.stages())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
