//! The notation `NAME=VALUE`.

use std::str::FromStr;

use dxil_shader::{ComponentType, Matrix, Orientation};

use super::Error;
use super::number::{Number, TYPE_NAMES};
use super::shape::{Member, ROW_BYTES, Shape, advice};

/// Values for a member of a constant buffer, such as `lights[1].color=1,0.5,0`. Without reflection, the member is given
/// by register, byte offset and type: `b2,space1+48:float3=1,0.5,0`.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub(super) name: String,
    pub(super) target: Target,
    /// They are read once their types are known.
    pub(super) values: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Target {
    Name(Vec<Key>),
    Register { register: u32, space: u32, offset: u32, ty: WrittenType },
}

/// A step from a member to a part of it.
#[derive(Clone, Debug)]
pub(super) enum Key {
    Name(String),
    Index(u32),
}

/// A type as HLSL spells it, such as `row_major float3x4[2]`.
#[derive(Clone, Debug)]
pub(super) struct WrittenType {
    name: &'static str,
    component: ComponentType,
    /// None for a scalar, one for a vector, two for a matrix.
    sides: Vec<u32>,
    orientation: Orientation,
    dimensions: Vec<u32>,
}

impl Assignment {
    /// Commas or spaces separate the values, and brackets among them mean nothing.
    pub fn new(name: &str, values: &str) -> Result<Self, Error> {
        let name = name.trim();
        let target = match name.split_once('+') {
            Some((binding, place)) => register(binding, place),
            None => path(name).map(Target::Name).ok_or("a name looks like `taps` or `Frame.lights[1].color`".into()),
        };
        let values = values.split(|c: char| c.is_whitespace() || ",[]{}()".contains(c)).filter(|it| !it.is_empty());
        Ok(Self {
            name: name.into(),
            target: target.map_err(|cause| Error::Assignment { target: name.into(), cause })?,
            values: values.map(Into::into).collect(),
        })
    }
}

impl FromStr for Assignment {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lacks_value = || Error::Assignment { target: text.into(), cause: "write `NAME=VALUE`".into() };
        text.split_once('=').ok_or_else(lacks_value).and_then(|(name, values)| Self::new(name, values))
    }
}

fn path(text: &str) -> Option<Vec<Key>> {
    let mut keys = Vec::new();
    for step in text.split('.') {
        let (name, indices) = subscripted(step)?;
        keys.push(Key::Name(name.into()));
        keys.extend(indices.into_iter().map(Key::Index));
    }
    Some(keys)
}

/// Reads `name[1][2]`.
fn subscripted(text: &str) -> Option<(&str, Vec<u32>)> {
    let mut pieces = text.split('[').map(str::trim);
    let name = pieces.next().filter(|name| !name.is_empty())?;
    Some((name, pieces.map(|piece| piece.strip_suffix(']')?.trim().parse().ok()).collect::<Option<_>>()?))
}

fn register(binding: &str, place: &str) -> Result<Target, String> {
    let parts = || {
        let (register, space) = binding.split_once(',').unwrap_or((binding, "space0"));
        let (offset, ty) = place.split_once(':')?;
        let number = |text: &str, prefix| text.trim().strip_prefix(prefix)?.parse().ok();
        Some((number(register, "b")?, number(space, "space")?, number(offset, "")?, ty.trim()))
    };
    let (register, space, offset, ty) = parts().ok_or("a place looks like `b0+16:uint` or `b2,space1+32:float4[8]`")?;
    Ok(Target::Register { register, space, offset, ty: WrittenType::parse(ty)? })
}

impl WrittenType {
    fn parse(text: &str) -> Result<Self, String> {
        let (orientation, rest) = match text.strip_prefix("row_major") {
            Some(rest) => (Orientation::RowMajor, rest),
            None => (Orientation::ColumnMajor, text.strip_prefix("column_major").unwrap_or(text)),
        };
        let read = |&(name, component): &(&'static str, ComponentType)| {
            let (word, dimensions) = subscripted(rest).filter(|(_, lens)| lens.len() <= 8 && !lens.contains(&0))?;
            let sides = match word.strip_prefix(name)?.as_bytes() {
                [] => Vec::new(),
                &[len @ b'1'..=b'4'] => vec![len],
                &[rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => vec![rows, columns],
                _ => return None,
            };
            let sides = sides.into_iter().map(|digit| u32::from(digit - b'0')).collect();
            Some(Self { name, component, sides, orientation, dimensions })
        };
        TYPE_NAMES.iter().find_map(read).ok_or_else(|| {
            format!("`{text}` is no type; {}", advice(text, TYPE_NAMES.iter().map(|&(name, _)| name).collect()))
        })
    }

    /// A member of this type, if HLSL can put one at `offset`.
    pub fn at(&self, offset: u32, has_native_16_bits: bool) -> Result<Member, String> {
        let component = if self.name == "half" && !has_native_16_bits { ComponentType::F32 } else { self.component };
        let number = Number::of(component, has_native_16_bits).expect("each name is of a number");
        let element = match self.sides[..] {
            [rows, columns] => Shape::matrix(number, Matrix { rows, columns, orientation: self.orientation }),
            [len] => Shape::vector(number, len),
            _ => Shape::Number(number),
        };
        let shape = self.dimensions.iter().rev().fold(element, |element, &len| Shape::array(element, len));
        let (offset, bytes) = (u64::from(offset), u64::from(number.stored_bytes()));
        let fits_row = shape.size() <= ROW_BYTES - offset % ROW_BYTES && self.dimensions.is_empty();
        let alignment = if fits_row { bytes } else { ROW_BYTES };
        match offset % alignment {
            0 => Ok(Member { offset, shape }),
            _ => Err(format!("the offset of this type has to be a multiple of {alignment}")),
        }
    }
}
