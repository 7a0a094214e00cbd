//! Float literals: `1.500000e+00` where six decimals are exact, else the bits of a double in hexadecimal, even for a
//! `float`. A `half` is always `0xH` and its own bits.

use std::fmt::Write;

use dxil_ir::Scalar;

/// How many more fraction bits a double has than a float.
const EXTRA_FRACTION_BITS: u32 = 29;
const F32_FRACTION: u64 = (1 << 23) - 1;

pub(crate) fn write(out: &mut String, ty: Scalar, bits: u64) {
    if ty == Scalar::F16 {
        let _ = write!(out, "0xH{bits:04X}");
        return;
    }
    let wide = if ty == Scalar::F32 { widen(bits) } else { bits };
    let (value, start) = (f64::from_bits(wide), out.len());
    let _ = write!(out, "{value:.6e}");
    match out[start..].find('e').filter(|_| out[start..].parse() == Ok(value)) {
        Some(position) => {
            // C gives the exponent a sign and at least two digits.
            let exponent_start = start + position + 1;
            let exponent: i32 = out[exponent_start..].parse().unwrap_or_default();
            out.truncate(exponent_start);
            let _ = write!(out, "{exponent:+03}");
        }
        None => {
            out.truncate(start);
            let _ = write!(out, "0x{wide:X}");
        }
    }
}

/// The bits of a literal. A decimal is rounded to the type; hexadecimal bits have to fit it exactly.
pub(crate) fn parse(literal: &str, ty: Scalar) -> Option<u64> {
    if let Some(digits) = literal.strip_prefix("0xH") {
        return u16::from_str_radix(digits, 16).ok().filter(|_| ty == Scalar::F16).map(u64::from);
    }
    let Some(digits) = literal.strip_prefix("0x") else {
        return literal.parse().ok().map(|value| ty.from_f64(value));
    };
    let wide = u64::from_str_radix(digits, 16).ok()?;
    match ty {
        Scalar::F64 => Some(wide),
        Scalar::F32 => Some(narrow(wide)).filter(|&bits| widen(bits) == wide),
        _ => Some(ty.from_f64(f64::from_bits(wide))).filter(|&bits| ty.to_f64(bits).to_bits() == wide),
    }
}

/// A float as a double. The processor's conversion would change a signalling NaN.
fn widen(bits: u64) -> u64 {
    let value = f32::from_bits(bits as u32);
    if value.is_nan() {
        (bits >> 31) << 63 | f64::INFINITY.to_bits() | (bits & F32_FRACTION) << EXTRA_FRACTION_BITS
    } else {
        f64::from(value).to_bits()
    }
}

fn narrow(wide: u64) -> u64 {
    let value = f64::from_bits(wide);
    if value.is_nan() {
        (wide >> 63) << 31 | u64::from(f32::INFINITY.to_bits()) | (wide >> EXTRA_FRACTION_BITS) & F32_FRACTION
    } else {
        (value as f32).to_bits().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn literal(ty: Scalar, bits: u64) -> String {
        let mut out = String::new();
        write(&mut out, ty, bits);
        out
    }

    #[test]
    fn decimals_are_used_only_where_exact() {
        assert_eq!(literal(Scalar::F32, (-0.25f32).to_bits().into()), "-2.500000e-01");
        assert_eq!(literal(Scalar::F32, 0.1f32.to_bits().into()), "0x3FB99999A0000000");
        assert_eq!(literal(Scalar::F64, 1e100f64.to_bits()), "1.000000e+100");
        assert_eq!(literal(Scalar::F32, f32::INFINITY.to_bits().into()), "0x7FF0000000000000");
        assert_eq!(literal(Scalar::F16, 0x3C), "0xH003C");
    }

    #[test]
    fn every_bit_pattern_survives() {
        let mut random = fastrand::Rng::with_seed(1);
        for ty in [Scalar::F16, Scalar::F32, Scalar::F64] {
            for _ in 0..5000 {
                let bits = random.u64(..) << random.u32(0..ty.bits()) & ty.mask();
                assert_eq!(parse(&literal(ty, bits), ty), Some(bits));
            }
        }
    }
}
