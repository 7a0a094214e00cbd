//! The types of the numbers that resources and signatures hold.

use dxil_ir::{Type, coded_enum};

coded_enum! {
    /// The type of a component of a texel, a signature element or a member.
    #[derive(Default)]
    pub enum ComponentType {
        #[default]
        Invalid = 0 "invalid",
        I1 = 1 "i1",
        I16 = 2 "i16",
        U16 = 3 "u16",
        I32 = 4 "i32",
        U32 = 5 "u32",
        I64 = 6 "i64",
        U64 = 7 "u64",
        F16 = 8 "f16",
        F32 = 9 "f32",
        F64 = 10 "f64",
        SNormF16 = 11 "snorm_f16",
        UNormF16 = 12 "unorm_f16",
        SNormF32 = 13 "snorm_f32",
        UNormF32 = 14 "unorm_f32",
        SNormF64 = 15 "snorm_f64",
        UNormF64 = 16 "unorm_f64",
        PackedS8x32 = 17 "p32i8",
        PackedU8x32 = 18 "p32u8",
        I8 = 19 "i8",
        U8 = 20 "u8",
        F8E4M3 = 21 "f8_e4m3fn",
        F8E5M2 = 22 "f8_e5m2",
    }
}

impl ComponentType {
    /// The width of a type that signatures allow.
    pub fn bits(self) -> Option<u32> {
        use ComponentType::*;
        match self {
            I1 => Some(1),
            I16 | U16 | F16 | SNormF16 | UNormF16 => Some(16),
            I32 | U32 | F32 | SNormF32 | UNormF32 => Some(32),
            I64 | U64 | F64 | SNormF64 | UNormF64 => Some(64),
            _ => None,
        }
    }

    /// The type in which code loads and stores a signature's component of this type, if a signature can have one.
    pub fn register_type(self) -> Option<Type> {
        match self {
            Self::I1 | Self::I32 | Self::U32 => Some(Type::I32),
            Self::I16 | Self::U16 => Some(Type::I16),
            Self::F16 | Self::SNormF16 | Self::UNormF16 => Some(Type::F16),
            Self::F32 | Self::SNormF32 | Self::UNormF32 => Some(Type::F32),
            _ => None,
        }
    }
}
