//! The serialized form: a header, the parameters, what each parameter points to, and the samplers.

use zerocopy::little_endian::F32;
use zerocopy::{FromBytes, IntoBytes};

use super::{
    AddressMode, DescriptorFlags, DescriptorKind, DescriptorRange, Parameter, ParameterKind, Register, RootDescriptor,
    RootFlags, RootSignature, RootSignatureVersion, StaticSampler, Visibility,
};
use crate::record::{Reader, U32, Writer, records, size_field};
use crate::{FourCC, Result};

records! {
    struct Header {
        version: U32,
        parameters: List,
        samplers: List,
        flags: U32,
    }

    struct List {
        count: U32,
        offset: U32,
    }

    struct ParameterRecord {
        kind: U32,
        visibility: U32,
        offset: U32,
    }

    struct RegisterRecord {
        index: U32,
        space: U32,
    }

    struct SamplerRecord {
        filter: U32,
        address: [U32; 3],
        lod_bias: F32,
        max_anisotropy: U32,
        comparison: U32,
        border_color: U32,
        min_lod: F32,
        max_lod: F32,
        register: RegisterRecord,
        visibility: U32,
    }
}

const TABLE: u32 = 0;
const CONSTANTS: u32 = 1;
const CBV: u32 = 2;
const SRV: u32 = 3;
const UAV: u32 = 4;

/// The size of a range in version 1.0, which is the smaller.
const RANGE_SIZE: usize = 20;

impl From<RegisterRecord> for Register {
    fn from(record: RegisterRecord) -> Self {
        Self { index: record.index.get(), space: record.space.get() }
    }
}

impl From<Register> for RegisterRecord {
    fn from(register: Register) -> Self {
        Self { index: register.index.into(), space: register.space.into() }
    }
}

impl RootSignature {
    /// Reads the content of an `RTS0` part, or of a root signature subobject.
    pub fn parse(data: &[u8]) -> Result<Self> {
        let part = Reader::of_part(FourCC::RTS0, data);
        let header: Header = { part }.read("the header")?;
        let version = decode(&part, header.version, "version", RootSignatureVersion::from_code)?;
        let mut parser = Parser { version, ranges_left: data.len() / RANGE_SIZE };
        Ok(Self {
            version,
            flags: RootFlags::from_bits_retain(header.flags.get()),
            parameters: read_list(part, header.parameters, "a parameter", |at, record| parser.parameter(at, record))?,
            samplers: read_list(part, header.samplers, "a static sampler", read_sampler)?,
        })
    }

    /// The content of an `RTS0` part.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut part = vec![0; size_of::<Header>() + size_of::<ParameterRecord>() * self.parameters.len()];
        let parameters: Vec<_> =
            self.parameters.iter().map(|it| write_parameter(&mut part, it, self.version)).collect();
        let header = Header {
            version: self.version.code().into(),
            parameters: List { count: size_field(parameters.len()), offset: size_field(size_of::<Header>()) },
            samplers: List { count: size_field(self.samplers.len()), offset: size_field(part.len()) },
            flags: self.flags.bits().into(),
        };
        let front = [header.as_bytes(), parameters.as_bytes()].concat();
        part[..front.len()].copy_from_slice(&front);
        for sampler in &self.samplers {
            part.put(&SamplerRecord {
                filter: sampler.filter.into(),
                address: sampler.address.map(|mode| mode.code().into()),
                lod_bias: sampler.lod_bias.into(),
                max_anisotropy: sampler.max_anisotropy.into(),
                comparison: sampler.comparison.into(),
                border_color: sampler.border_color.into(),
                min_lod: sampler.min_lod.into(),
                max_lod: sampler.max_lod.into(),
                register: sampler.register.into(),
                visibility: sampler.visibility.code().into(),
            });
        }
        part
    }
}

fn decode<T>(at: &Reader, code: U32, what: &str, from_code: fn(u64) -> Option<T>) -> Result<T> {
    from_code(code.into()).ok_or_else(|| at.error(format!("{code} is no {what} that root signatures have")))
}

fn read_list<'a, R: FromBytes, T>(
    part: Reader<'a>,
    list: List,
    what: &str,
    mut convert: impl FnMut(Reader<'a>, R) -> Result<T>,
) -> Result<Vec<T>> {
    let mut part = part.at(list.offset.get() as usize);
    part.bytes(0, what)?;
    (0..list.count.get()).map(|_| convert(part, part.read(what)?)).collect()
}

fn read_sampler(at: Reader, record: SamplerRecord) -> Result<StaticSampler> {
    let [u, v, w] = record.address.map(|code| decode(&at, code, "address mode", AddressMode::from_code));
    Ok(StaticSampler {
        filter: record.filter.get(),
        address: [u?, v?, w?],
        lod_bias: record.lod_bias.get(),
        max_anisotropy: record.max_anisotropy.get(),
        comparison: record.comparison.get(),
        border_color: record.border_color.get(),
        min_lod: record.min_lod.get(),
        max_lod: record.max_lod.get(),
        register: record.register.into(),
        visibility: decode(&at, record.visibility, "visibility", Visibility::from_code)?,
    })
}

struct Parser {
    version: RootSignatureVersion,
    /// Tables that all point to the same ranges could otherwise ask for memory by the square of the size.
    ranges_left: usize,
}

impl Parser {
    fn parameter(&mut self, at: Reader, record: ParameterRecord) -> Result<Parameter> {
        let content = &mut at.at(record.offset.get() as usize);
        let kind = match record.kind.get() {
            TABLE => {
                let list: List = content.read("a descriptor table")?;
                let ranges = &mut content.at(list.offset.get() as usize);
                ParameterKind::Table((0..list.count.get()).map(|_| self.range(ranges)).collect::<Result<_>>()?)
            }
            CONSTANTS => ParameterKind::Constants { register: register(content)?, count: content.u32("a count")? },
            CBV => ParameterKind::Cbv(self.descriptor(content)?),
            SRV => ParameterKind::Srv(self.descriptor(content)?),
            UAV => ParameterKind::Uav(self.descriptor(content)?),
            other => return Err(at.error(format!("{other} is no kind of parameter that root signatures have"))),
        };
        Ok(Parameter { visibility: decode(&at, record.visibility, "visibility", Visibility::from_code)?, kind })
    }

    fn range(&mut self, part: &mut Reader) -> Result<DescriptorRange> {
        let at = *part;
        let too_many = || at.error("the tables have more descriptor ranges than fit in the part");
        self.ranges_left = self.ranges_left.checked_sub(1).ok_or_else(too_many)?;
        let kind = decode(&at, part.read("a descriptor range")?, "kind of range", DescriptorKind::from_code)?;
        let count = part.u32("a count")?;
        let RootDescriptor { register, flags } = self.descriptor(part)?;
        Ok(DescriptorRange { kind, count, register, flags, offset: part.u32("an offset")? })
    }

    fn descriptor(&self, part: &mut Reader) -> Result<RootDescriptor> {
        let register = register(part)?;
        let flags = if self.version > RootSignatureVersion::V1_0 { part.u32("the flags")? } else { 0 };
        Ok(RootDescriptor { register, flags: DescriptorFlags::from_bits_retain(flags) })
    }
}

fn register(part: &mut Reader) -> Result<Register> {
    part.read::<RegisterRecord>("a register").map(Register::from)
}

/// Appends what the parameter points to.
fn write_parameter(part: &mut Vec<u8>, parameter: &Parameter, version: RootSignatureVersion) -> ParameterRecord {
    let write_descriptor = |part: &mut Vec<u8>, register: Register, flags: DescriptorFlags| {
        part.put(&RegisterRecord::from(register));
        if version > RootSignatureVersion::V1_0 {
            part.put_u32(flags.bits());
        }
    };
    let offset = size_field(part.len());
    match &parameter.kind {
        ParameterKind::Table(ranges) => {
            part.put(&List { count: size_field(ranges.len()), offset: size_field(part.len() + size_of::<List>()) });
            for range in ranges {
                part.put_u32(range.kind.code());
                part.put_u32(range.count);
                write_descriptor(part, range.register, range.flags);
                part.put_u32(range.offset);
            }
        }
        ParameterKind::Constants { register, count } => {
            part.put(&RegisterRecord::from(*register));
            part.put_u32(*count);
        }
        ParameterKind::Cbv(buffer) | ParameterKind::Srv(buffer) | ParameterKind::Uav(buffer) => {
            write_descriptor(part, buffer.register, buffer.flags);
        }
    }
    let kind = match parameter.kind {
        ParameterKind::Table(_) => TABLE,
        ParameterKind::Constants { .. } => CONSTANTS,
        ParameterKind::Cbv(_) => CBV,
        ParameterKind::Srv(_) => SRV,
        ParameterKind::Uav(_) => UAV,
    };
    ParameterRecord { kind: kind.into(), visibility: parameter.visibility.code().into(), offset }
}
