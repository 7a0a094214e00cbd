//! The numbers in a constant buffer, and reading values for them.

use dxil_ir::Scalar;
use dxil_shader::ComponentType;

/// HLSL's names for them.
pub(super) const TYPE_NAMES: [(&str, ComponentType); 16] = {
    use ComponentType::*;
    [
        ("bool", I1),
        ("int", I32),
        ("uint", U32),
        ("float", F32),
        ("double", F64),
        ("half", F16),
        ("int16_t", I16),
        ("uint16_t", U16),
        ("int64_t", I64),
        ("uint64_t", U64),
        ("int32_t", I32),
        ("uint32_t", U32),
        ("float16_t", F16),
        ("min16float", F16),
        ("min16int", I16),
        ("min16uint", U16),
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
}

/// A scalar member, or a bit-field.
#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    kind: Kind,
    /// What decides its range.
    scalar: Scalar,
    /// What the buffer holds: 32 bits for a `bool` and for minimum precision.
    stored: Scalar,
    /// The first bit of a bit-field.
    shift: u32,
}

/// Some bits of a word: their values, and which they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bits {
    pub value: u64,
    pub mask: u64,
}

impl Number {
    pub fn of(ty: ComponentType, has_native_16_bits: bool) -> Option<Self> {
        use ComponentType::*;
        let (kind, scalar) = match ty {
            I1 => (Kind::Bool, Scalar::Int(32)),
            I16 => (Kind::Signed, Scalar::Int(16)),
            I32 => (Kind::Signed, Scalar::Int(32)),
            I64 => (Kind::Signed, Scalar::Int(64)),
            U16 => (Kind::Unsigned, Scalar::Int(16)),
            U32 | PackedS8x32 | PackedU8x32 => (Kind::Unsigned, Scalar::Int(32)),
            U64 => (Kind::Unsigned, Scalar::Int(64)),
            F16 | SNormF16 | UNormF16 => (Kind::Float, Scalar::F16),
            F32 | SNormF32 | UNormF32 => (Kind::Float, Scalar::F32),
            F64 | SNormF64 | UNormF64 => (Kind::Float, Scalar::F64),
            _ => return None,
        };
        Some(Self { kind, scalar, stored: stored_as(scalar, has_native_16_bits), shift: 0 })
    }

    /// The bit-field of this type that starts `shift` bits in, if it fits.
    pub fn bit_field(self, shift: u32, width: u32) -> Option<Self> {
        let fits = self.kind != Kind::Float && width > 0 && shift.checked_add(width)? <= self.stored.bits();
        let scalar = Scalar::Int(width as u8);
        fits.then_some(Self { scalar, stored: scalar, shift, ..self })
    }

    pub fn stored_bytes(self) -> u32 {
        (self.shift + self.stored.bits()).div_ceil(8)
    }

    /// The bits that the buffer would hold for `text`.
    pub fn parse(self, text: &str) -> Result<Bits, String> {
        let value = match (self.kind, text) {
            (Kind::Bool, "true" | "1") => 1,
            (Kind::Bool, "false" | "0") => 0,
            (Kind::Bool, _) => return Err(format!("`{text}` is no bool; write true, false, 1 or 0")),
            (Kind::Float, _) => self.float(text)?,
            _ => self.integer(text)?,
        };
        Ok(Bits { value: (value & self.stored.mask()) << self.shift, mask: self.stored.mask() << self.shift })
    }

    fn float(self, text: &str) -> Result<u64, String> {
        let number = text.parse::<f64>().or_else(|_| text.strip_suffix(['f', 'h']).unwrap_or(text).parse());
        let number = number.map_err(|_| format!("`{text}` is no number"))?;
        let is_finite = text.contains(|c: char| c.is_ascii_digit());
        if is_finite && self.scalar.to_f64(self.scalar.from_f64(number)).is_infinite() {
            return Err(format!(
                "{text} is too large for a {}-bit float; write `inf` for infinity",
                self.scalar.bits()
            ));
        }
        Ok(self.stored.from_f64(number))
    }

    fn integer(self, text: &str) -> Result<u64, String> {
        let (min, max) = match self.kind {
            Kind::Signed => (-i128::from(self.scalar.sign_bit()), i128::from(self.scalar.sign_bit()) - 1),
            _ => (0, self.scalar.mask().into()),
        };
        // Scripts write 4.0 for 4, and use integers as flags.
        let number = match (text, text.strip_prefix("0x")) {
            ("true" | "false", _) => Ok((text == "true").into()),
            (_, Some(digits)) => i128::from_str_radix(digits, 16),
            _ => text.strip_suffix(".0").or(text.strip_suffix('u')).unwrap_or(text).parse(),
        };
        match number {
            Ok(number) if (min..=max).contains(&number) => Ok(number as u64),
            _ => Err(format!("`{text}` does not fit; it takes a whole number from {min} to {max}")),
        }
    }
}

/// What a constant buffer holds for a value of this type.
pub(super) fn stored_as(scalar: Scalar, has_native_16_bits: bool) -> Scalar {
    match scalar {
        Scalar::F16 if !has_native_16_bits => Scalar::F32,
        Scalar::Int(16) if !has_native_16_bits => Scalar::Int(32),
        _ => scalar,
    }
}
