//! `[WaveSize]`, of which high-level IR has no trace. The user has to state it where it may matter.

use std::str::FromStr;

use dxil_analysis::PassError;
use dxil_ir::handle::EntitySet;
use dxil_ir::{Func, Module};
use dxil_shader::{EntryPoint, HlCall, Intrinsic, Lanes, Shader, Stage, WaveSize};

/// What the source's `[WaveSize]` said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceWaveSize {
    /// It had no such attribute.
    Any,
    /// It had this one.
    Stated(WaveSize),
}

impl FromStr for SourceWaveSize {
    type Err = PassError;

    /// Reads `any`, or the attribute's arguments: `32`, `16,64` or `16,64,32`.
    fn from_str(text: &str) -> Result<Self, PassError> {
        let size = |word: &str| word.parse().ok().filter(|&lanes| WaveSize::is_possible(lanes));
        let sizes: Option<Vec<u32>> = text.split(',').map(str::trim).map(size).collect();
        let (min, max, preferred) = match sizes.as_deref() {
            _ if text == "any" => return Ok(Self::Any),
            Some(&[only]) => (only, 0, 0),
            Some(&[min, max]) if min < max => (min, max, 0),
            Some(&[min, max, preferred]) if min < max && (min..=max).contains(&preferred) => (min, max, preferred),
            _ => {
                return Err(PassError(format!(
                    "a wave size is `any`, `N`, `MIN,MAX` or `MIN,MAX,PREFERRED`, with powers of two from 4 to 128, not `{text}`"
                )));
            }
        };
        Ok(Self::Stated(WaveSize { min, max, preferred }))
    }
}

/// Gives `size` to each entry point that could have had one and whose results may depend on it.
pub(super) fn restore(shader: &mut Shader, size: Option<SourceWaveSize>) -> Result<(), PassError> {
    let Shader { module, facts } = shader;
    let model = facts.shader_model;
    let needs_size = |entry: &EntryPoint| {
        matches!(entry.stage, Stage::Compute | Stage::Node)
            && model.at_least(6, 6)
            && entry.function.is_some_and(|function| uses_waves(module, function))
    };
    for entry in facts.entry_points.iter_mut().filter(|entry| needs_size(entry)) {
        entry.wave_size = match size {
            Some(SourceWaveSize::Any) => None,
            Some(SourceWaveSize::Stated(size)) if size.max != 0 && !model.at_least(6, 8) => {
                return Err(PassError(format!("a range of wave sizes needs shader model 6.8, not {model}")));
            }
            Some(SourceWaveSize::Stated(size)) => Some(size),
            None => {
                return Err(PassError(format!(
                    "`{}` uses wave operations and may have had a [WaveSize], which `dxc -fcgl` does not keep; \
                     state it with `--wave-size N`, or `--wave-size any` if it had none",
                    entry.name
                )));
            }
        };
    }
    Ok(())
}

/// Whether `root` or anything that it calls can tell how wide a wave is.
fn uses_waves(Module { cx, bodies }: &Module, root: Func) -> bool {
    let (mut seen, mut pending) = (EntitySet::new(), vec![root]);
    while let Some(function) = pending.pop() {
        let Some(body) = bodies.get(function) else { continue };
        for inst in body.all_insts() {
            let Some(callee) = body[inst].op.callee() else { continue };
            match HlCall::of(cx, body, inst).and_then(|call| call.intrinsic()) {
                Some(Intrinsic::WaveGetLaneCount | Intrinsic::WaveGetLaneIndex) => return true,
                Some(intrinsic) if intrinsic.effects().1 == Lanes::Wave => return true,
                _ => pending.extend(seen.insert(callee).then_some(callee)),
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wave_sizes_are_read_as_the_attribute_has_them() {
        let stated = |min, max, preferred| Ok(SourceWaveSize::Stated(WaveSize { min, max, preferred }));
        assert_eq!("any".parse(), Ok(SourceWaveSize::Any));
        assert_eq!(
            ["32", "16,64", "4, 128, 8"].map(str::parse),
            [stated(32, 0, 0), stated(16, 64, 0), stated(4, 128, 8)]
        );
        for text in ["", "0", "48", "256", "64,16", "32,32", "16,32,64", "4,8,8,8"] {
            assert!(text.parse::<SourceWaveSize>().is_err(), "{text}");
        }
    }
}
