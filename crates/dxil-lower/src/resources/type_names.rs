//! Telling the types of resources from other structs, which only their names do.

/// Whether a struct of this name is a resource, a sampler or an entry of a heap.
pub(crate) fn is_resource(name: &str) -> bool {
    let Some(name) = name.strip_prefix("class.").or_else(|| name.strip_prefix("struct.")) else { return false };
    // A class inside a resource's, such as that of `.mips`, is none. LLVM numbers a name that it has twice.
    let (name, is_template) = match name.split_once('<') {
        Some((_, arguments)) if arguments.rsplit('>').next().is_some_and(|rest| rest.contains("::")) => return false,
        Some((template, _)) => (template, true),
        None => {
            (name.rsplit_once('.').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |it| it.0), false)
        }
    };
    let plain = name.strip_prefix("RW").or_else(|| name.strip_prefix("RasterizerOrdered")).unwrap_or(name);
    match plain {
        "SamplerState" | "SamplerComparisonState" | "ByteAddressBuffer" | "RaytracingAccelerationStructure" => true,
        ".Resource" | ".Sampler" => true,
        "Buffer" | "StructuredBuffer" | "AppendStructuredBuffer" | "ConsumeStructuredBuffer" => is_template,
        "ConstantBuffer" | "TextureBuffer" | "FeedbackTexture2D" | "FeedbackTexture2DArray" => is_template,
        _ => {
            let dimension = plain.strip_prefix("Texture").map(|rest| rest.strip_suffix("Array").unwrap_or(rest));
            is_template && matches!(dimension, Some("1D" | "2D" | "2DMS" | "3D" | "Cube"))
        }
    }
}
