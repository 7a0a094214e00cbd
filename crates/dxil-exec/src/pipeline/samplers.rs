//! Samplers, from the `Samplers` of a pipeline file and from a root signature.

use dxil_container::root_signature::{AddressMode, StaticSampler};

use super::yaml::{Fields, Node, Result, distinct_names};
use crate::texture::{Address, Comparison, Filter, Reduction, Sampler};

pub(super) fn read_samplers(file: Fields<'_>) -> Result<Vec<(&str, Sampler)>> {
    let keys = ["Name", "Kind", "MinFilter", "MagFilter", "Address", "MinLOD", "MaxLOD", "MipLODBias", "ComparisonOp"];
    let items = file.each("Samplers", |node| node.fields(&keys))?;
    distinct_names(&items)?.into_iter().zip(items).map(|(name, fields)| Ok((name, read_sampler(fields)?))).collect()
}

/// In the order of Direct3D's `D3D12_COMPARISON_FUNC`.
const COMPARISONS: &[(&str, Comparison)] = &[
    ("Never", Comparison::Never),
    ("Less", Comparison::Less),
    ("Equal", Comparison::Equal),
    ("LessEqual", Comparison::LessEqual),
    ("Greater", Comparison::Greater),
    ("NotEqual", Comparison::NotEqual),
    ("GreaterEqual", Comparison::GreaterEqual),
    ("Always", Comparison::Always),
];

fn read_sampler(fields: Fields) -> Result<Sampler> {
    const FILTERS: &[(&str, Filter)] = &[("Nearest", Filter::Nearest), ("Linear", Filter::Linear)];
    const ADDRESSES: &[(&str, Address)] = &[
        ("Clamp", Address::Clamp),
        ("Repeat", Address::Repeat),
        ("Mirror", Address::Mirror),
        ("Border", Address::Border),
        ("MirrorOnce", Address::MirrorOnce),
    ];
    let comparison =
        fields.optional("ComparisonOp", |node| node.keyword("comparison", COMPARISONS))?.unwrap_or(Comparison::Never);
    let compares =
        fields.optional("Kind", |node| node.keyword("kind", &[("Sampler", false), ("SamplerComparison", true)]))?;
    if (compares == Some(true)) != (comparison != Comparison::Never) {
        return Err(fields.place.error("'Kind: SamplerComparison' and a ComparisonOp other than Never go together"));
    }
    let filter = |key| {
        fields.optional(key, |node| node.keyword("filter", FILTERS)).map(|filter| filter.unwrap_or(Filter::Linear))
    };
    Ok(Sampler {
        min_filter: filter("MinFilter")?,
        mag_filter: filter("MagFilter")?,
        mip_filter: Filter::Nearest,
        address: [fields.optional("Address", |node| node.keyword("address mode", ADDRESSES))?.unwrap_or(Address::Clamp);
            3],
        lod_bias: fields.optional("MipLODBias", Node::f32)?.unwrap_or(0.0),
        min_lod: fields.optional("MinLOD", Node::f32)?.unwrap_or(0.0),
        max_lod: fields.optional("MaxLOD", Node::f32)?.unwrap_or(f32::MAX),
        comparison,
        ..Sampler::default()
    })
}

/// An anisotropic filter has the bits of a linear one, and is taken for that.
pub(super) fn static_sampler(sampler: &StaticSampler) -> Sampler {
    let filter = |bit: u32| if sampler.filter >> bit & 1 == 0 { Filter::Nearest } else { Filter::Linear };
    Sampler {
        min_filter: filter(4),
        mag_filter: filter(2),
        mip_filter: filter(0),
        reduction: match sampler.filter >> 7 & 3 {
            2 => Reduction::Minimum,
            3 => Reduction::Maximum,
            _ => Reduction::Average,
        },
        address: sampler.address.map(|mode| match mode {
            AddressMode::Wrap => Address::Repeat,
            AddressMode::Mirror => Address::Mirror,
            AddressMode::Clamp => Address::Clamp,
            AddressMode::Border => Address::Border,
            AddressMode::MirrorOnce => Address::MirrorOnce,
        }),
        border: match sampler.border_color {
            0 => [0.0; 4],
            1 => [0.0, 0.0, 0.0, 1.0],
            2 => [1.0; 4],
            3 => [0, 0, 0, 1].map(f32::from_bits),
            _ => [f32::from_bits(1); 4],
        },
        lod_bias: sampler.lod_bias,
        min_lod: sampler.min_lod,
        max_lod: sampler.max_lod,
        comparison: COMPARISONS
            .get(sampler.comparison.wrapping_sub(1) as usize)
            .map_or(Comparison::Never, |&(_, test)| test),
    }
}
