//! The names of parts.

use std::fmt;

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The four characters that name a part.
#[derive(Clone, Copy, PartialEq, Eq, Hash, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub struct FourCC(pub [u8; 4]);

macro_rules! part_names {
    ($($name:ident $bytes:literal $meaning:literal,)*) => {
        impl FourCC {
            $(
                #[doc = concat!("The part that holds the ", $meaning, ".")]
                pub const $name: Self = Self(*$bytes);
            )*

            /// The place of such a part in DXC's order. Unknown ones come last.
            pub(crate) fn rank(self) -> usize {
                [$(Self::$name),*].into_iter().take_while(|&name| name != self).count()
            }

            /// What a part of this name holds, if the name is known.
            pub fn meaning(self) -> Option<&'static str> {
                match self {
                    $(Self::$name => Some($meaning),)*
                    _ => None,
                }
            }
        }
    };
}

part_names! {
    SFI0 b"SFI0" "required features",
    ISG1 b"ISG1" "input signature",
    OSG1 b"OSG1" "output signature",
    PSG1 b"PSG1" "patch-constant or primitive signature",
    VERS b"VERS" "compiler version",
    RDAT b"RDAT" "runtime data of a library",
    PSV0 b"PSV0" "pipeline state",
    RTS0 b"RTS0" "root signature",
    ILDB b"ILDB" "code with debug information",
    STAT b"STAT" "reflection",
    ILDN b"ILDN" "PDB name",
    HASH b"HASH" "shader hash",
    DXIL b"DXIL" "code",
    PRIV b"PRIV" "private data",
    SRCI b"SRCI" "sources and options",
    PDBI b"PDBI" "sources, options and libraries",
    RDEF b"RDEF" "shader model 5 reflection",
    SHDR b"SHDR" "shader model 4 code",
    SHEX b"SHEX" "shader model 5 code",
}

impl fmt::Display for FourCC {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.escape_ascii().to_string())
    }
}

impl fmt::Debug for FourCC {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
