//! The `Buffers` of a pipeline file: named data, before and after a run.

use dxil_ir::{Scalar, limits};

use super::yaml::{Fields, Node, Place, Result, distinct_names};
use crate::scalars::little_endian;
use crate::texture::{Channel, Format, Shape};

/// How the values of a buffer are stored, and written in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DataFormat {
    name: &'static str,
    scalar: Scalar,
    notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    /// The bits, even of a float.
    Hexadecimal,
    Unsigned,
    Signed,
    Float,
}

impl DataFormat {
    const ALL: [Self; 15] = [
        Self::new("Hex8", Scalar::Int(8), Notation::Hexadecimal),
        Self::new("Hex16", Scalar::Int(16), Notation::Hexadecimal),
        Self::new("Hex32", Scalar::Int(32), Notation::Hexadecimal),
        Self::new("Hex64", Scalar::Int(64), Notation::Hexadecimal),
        Self::new("UInt16", Scalar::Int(16), Notation::Unsigned),
        Self::new("UInt32", Scalar::Int(32), Notation::Unsigned),
        Self::new("UInt64", Scalar::Int(64), Notation::Unsigned),
        Self::new("Int16", Scalar::Int(16), Notation::Signed),
        Self::new("Int32", Scalar::Int(32), Notation::Signed),
        Self::new("Int64", Scalar::Int(64), Notation::Signed),
        Self::new("Float16", Scalar::F16, Notation::Hexadecimal),
        Self::new("Float32", Scalar::F32, Notation::Float),
        Self::new("Float64", Scalar::F64, Notation::Float),
        Self::new("Depth32", Scalar::F32, Notation::Float),
        Self::new("Bool", Scalar::Int(32), Notation::Unsigned),
    ];

    const fn new(name: &'static str, scalar: Scalar, notation: Notation) -> Self {
        Self { name, scalar, notation }
    }

    pub(super) fn read(node: &Node) -> Result<Self> {
        Ok(Self::ALL[node.find("format", Self::ALL.iter().map(|format| format.name))?])
    }

    /// Its name in the file.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The type of a value.
    pub fn scalar(self) -> Scalar {
        self.scalar
    }

    /// Whether values are signed integers.
    pub fn is_signed(self) -> bool {
        self.notation == Notation::Signed
    }

    /// The size of a value in bytes.
    pub fn size(self) -> usize {
        self.scalar.bits() as usize / 8
    }

    /// The bits of each value in `bytes`.
    pub fn values(self, bytes: &[u8]) -> impl Iterator<Item = u64> {
        bytes.chunks_exact(self.size()).map(little_endian)
    }

    /// A value as the suite's runner prints it, which keeps six digits of a float.
    pub(super) fn brief(self, bits: u64) -> String {
        match self.notation {
            Notation::Hexadecimal => format!("{bits:#X}"),
            Notation::Unsigned => bits.to_string(),
            Notation::Signed => self.scalar.to_i64(bits).to_string(),
            Notation::Float => gpoint::GPoint(self.scalar.to_f64(bits)).to_string(),
        }
    }

    /// A value with all the digits that it takes to tell it from its neighbours.
    pub fn exact(self, bits: u64) -> String {
        match self.scalar {
            Scalar::F16 | Scalar::F32 => format!("{:?}", self.scalar.to_f64(bits) as f32),
            Scalar::F64 => format!("{:?}", f64::from_bits(bits)),
            Scalar::Int(_) => self.brief(bits),
        }
    }

    fn read_value(self, node: &Node) -> Result<impl Iterator<Item = u8> + use<>> {
        let largest = (self.scalar.mask() >> 1) as i64;
        let bits = match (self.notation, self.scalar) {
            (Notation::Float, Scalar::F32) => node.f32()?.to_bits().into(),
            (Notation::Float, _) => node.f64()?.to_bits(),
            (Notation::Signed, _) => node.integer(!largest..=largest)? as u64,
            (_, Scalar::F16) => node
                .integer(0..=self.scalar.mask())
                .map_err(|_| node.error("a Float16 is written as its bits, such as 0x3C00 for 1"))?,
            _ => node.integer(0..=self.scalar.mask())?,
        };
        Ok(bits.to_le_bytes().into_iter().take(self.size()))
    }

    /// The format of texels with `channels` such values, if Direct3D has one.
    pub(super) fn texel_format(self, channels: u32) -> Option<Format> {
        let (channel, count) = match self.scalar {
            Scalar::F32 => (Channel::Float32, channels),
            Scalar::F16 => (Channel::Float16, channels),
            Scalar::Int(8) => (Channel::Unorm8, channels),
            Scalar::Int(16) => (if self.is_signed() { Channel::Sint16 } else { Channel::Uint16 }, channels),
            Scalar::Int(32) => (Channel::Int32, channels),
            Scalar::Int(_) | Scalar::F64 => (Channel::Int32, 2 * channels),
        };
        (count <= 4).then(|| Format::new(channel, count as u8))
    }
}

/// A named buffer, or an array of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Buffer {
    /// Its name.
    pub name: String,
    /// The format of each value.
    pub format: DataFormat,
    /// The number of values in an element or texel.
    pub channels: u32,
    /// The size of a structure in bytes, or 0.
    pub stride: u32,
    /// The bytes of each buffer in the array, all of one length. There is at least one.
    pub data: Vec<Vec<u8>>,
    /// After a run, the counter of each buffer in the array, if they have counters.
    pub counters: Vec<u32>,
    /// Its sizes, if it is an image.
    pub shape: Option<Shape>,
    pub(super) place: Place,
}

const KEYS: &[&str] =
    &["Name", "Format", "Channels", "Stride", "ArraySize", "Data", "FillSize", "FillValue", "OutputProps"];

impl Buffer {
    pub(super) fn read_all(file: Fields) -> Result<Vec<Self>> {
        let items = file.each("Buffers", |node| node.fields(KEYS))?;
        let mut room = Room { bytes: limits::PIPELINE_BYTES, buffers: limits::PIPELINE_BUFFERS };
        distinct_names(&items)?
            .into_iter()
            .zip(items)
            .map(|(name, fields)| Self::read(name, fields, &mut room))
            .collect()
    }

    /// The position among `buffers` of the one that `name` names.
    pub(super) fn find(buffers: &[Self], name: &Node) -> Result<usize> {
        name.find("buffer", buffers.iter().map(|buffer| buffer.name.as_str()))
    }

    fn read(name: &str, fields: Fields, room: &mut Room) -> Result<Self> {
        let format = DataFormat::read(fields.require("Format")?)?;
        let buffer = Self {
            name: name.to_owned(),
            format,
            channels: fields.optional("Channels", |node| node.integer(1..=u16::MAX.into()))?.unwrap_or(1),
            stride: fields.optional("Stride", Node::u32)?.unwrap_or(0),
            data: read_data(fields, format, room)?,
            counters: Vec::new(),
            shape: fields.optional("OutputProps", read_shape)?.flatten(),
            place: fields.place,
        };
        if buffer.stride != 0 && buffer.channels != 1 {
            return Err(fields.place.error("a buffer has a Stride or several Channels, not both"));
        }
        let (size, needed) = (
            buffer.data[0].len(),
            buffer.shape.map(|shape| shape.texel_count() as u128 * buffer.element_size() as u128),
        );
        if let Some(needed) = needed.filter(|&needed| needed != size as u128) {
            // The suite's tests check this wording.
            let cause = format!("Buffer '{name}' size ({size}) does not match OutputProps dimensions ({needed})");
            return Err(fields.place.error(cause));
        }
        Ok(buffer)
    }

    /// The size in bytes of a structure, element or texel.
    pub fn element_size(&self) -> usize {
        if self.stride == 0 { self.format.size() * self.channels as usize } else { self.stride as usize }
    }

    /// The format that it has as a typed buffer or texture.
    pub(super) fn texel_format(&self) -> Result<Format> {
        self.format.texel_format(self.channels).ok_or_else(|| {
            self.place
                .error(format_args!("Direct3D has no format with {} channels of {}", self.channels, self.format.name))
        })
    }

    /// The shape and format that it has as a texture.
    pub(super) fn image(&self) -> Result<(Shape, Format)> {
        let (name, format) = (&self.name, self.texel_format()?);
        match self.shape {
            None => Err(self.place.error(format_args!("'{name}' is used as an image, so it needs OutputProps"))),
            Some(shape) if shape.size[2] != 1 => {
                Err(self.place.error(format_args!("'{name}' is used as an image, so its Depth must be 1")))
            }
            Some(_) if self.element_size() != format.size() => Err(self
                .place
                .error(format_args!("'{name}' is used as an image, so it needs Channels instead of a Stride"))),
            Some(shape) => Ok((shape, format)),
        }
    }
}

/// How much a file may yet ask for without spelling it out.
struct Room {
    bytes: u64,
    buffers: u64,
}

fn read_data(fields: Fields, format: DataFormat, room: &mut Room) -> Result<Vec<Vec<u8>>> {
    let array_size = fields.optional("ArraySize", |node| node.integer(1..=limits::DESCRIPTORS))?.unwrap_or(1);
    let fill_size = fields.optional("FillSize", Node::u32)?.unwrap_or(0);
    if fill_size > 0 {
        if let Some(data) = fields.get("Data") {
            return Err(data.error("a buffer has Data or a FillSize, not both"));
        }
        let too_large =
            || fields.place.error(format_args!("the buffers exceed the limit of {} bytes", limits::PIPELINE_BYTES));
        let too_many = || fields.place.error(format_args!("there are more than {} buffers", limits::PIPELINE_BUFFERS));
        room.bytes = room.bytes.checked_sub(u64::from(fill_size) * u64::from(array_size)).ok_or_else(too_large)?;
        room.buffers = room.buffers.checked_sub(array_size.into()).ok_or_else(too_many)?;
        let mut bytes = match fields.optional("FillValue", |node| format.read_value(node))? {
            Some(value) => Vec::from_iter(value).repeat((fill_size as usize).div_ceil(format.size())),
            None => vec![0; fill_size as usize],
        };
        bytes.truncate(fill_size as usize);
        return Ok(vec![bytes; array_size as usize]);
    }
    if let Some(value) = fields.get("FillValue") {
        return Err(value.error("a FillValue needs a FillSize"));
    }
    let mut data: Vec<Vec<u8>> = Vec::new();
    for list in fields.per_element("Data", array_size)? {
        let mut bytes = Vec::new();
        for value in list.list()? {
            bytes.extend(format.read_value(value)?);
        }
        if data.first().is_some_and(|first| first.len() != bytes.len()) {
            return Err(list.error("the buffers of an array must be equally long"));
        }
        data.push(bytes);
    }
    Ok(data)
}

/// A width of 0 stands for no image, as in printed buffers.
fn read_shape(node: &Node) -> Result<Option<Shape>> {
    let fields = node.fields(&["Height", "Width", "Depth", "MipLevels"])?;
    let width = fields.require("Width")?.integer(0..=limits::TEXTURE_SIZE)?;
    let side = |key| fields.require(key)?.integer(width.min(1)..=limits::TEXTURE_SIZE);
    let size = [width, side("Height")?, side("Depth")?];
    let most_mips = size.into_iter().fold(1, u32::max).ilog2() + 1;
    let mips = fields.optional("MipLevels", |node| node.integer(1..=most_mips))?.unwrap_or(1);
    Ok((width > 0).then_some(Shape { size, mips, ..Shape::flat(1, 1) }))
}
