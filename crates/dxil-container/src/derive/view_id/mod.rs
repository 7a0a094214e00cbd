//! Which outputs depend on which inputs, and which on `SV_ViewID`.
//!
//! Direct3D chains these tables along a pipeline to learn what has to be computed again for each view. A signature
//! has at most 128 scalars, so the inputs that a value depends on are one `u128`, and one pass carries all at once.

mod graph;
mod phis;

use dxil_shader::{Shader, ShaderFlags, Side, SignatureElement, Stage};

use super::Needs;
use graph::{Graph, Source};

/// How many scalars a signature, or one stream of it, can have.
const SCALARS: usize = 128;

/// How many output streams a geometry shader has.
const STREAMS: usize = 4;

/// Which dependences count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reach {
    /// Those that DXC sees.
    Usual,
    /// Also those through a branch that only chooses between values made earlier, the place that an output is
    /// stored to, interpolation, and what a called function does to memory.
    Full,
}

/// The words of `dx.viewIdState` as DXC computes them, or `None` if the shader has no such tables.
pub fn view_id_state(shader: &Shader, needs: &Needs) -> Option<Vec<u32>> {
    tables(shader, needs, Reach::Usual)
}

/// DXC's tables, and whatever else was declared and still holds: a pass may have turned a dependence that DXC sees
/// into one that it does not.
pub(super) fn to_declare(shader: &Shader, needs: &Needs) -> Option<Vec<u32>> {
    let declared = shader.facts.view_id_state.as_ref();
    if shader.facts.entry_points.first().is_some_and(|entry| entry.function.is_none()) {
        return declared.cloned();
    }
    let usual = view_id_state(shader, needs)?;
    let Some(declared) = declared.filter(|&declared| *declared != usual) else { return Some(usual) };
    let full = tables(shader, needs, Reach::Full)?;
    if declared.len() != full.len() {
        return Some(full);
    }
    Some((0..full.len()).map(|word| usual[word] | (declared[word] & full[word])).collect())
}

fn tables(shader: &Shader, needs: &Needs, reach: Reach) -> Option<Vec<u32>> {
    let facts = &shader.facts;
    let has_tables = facts.validator.at_least(1, 1) && !matches!(facts.stage, Stage::Compute | Stage::Library);
    let signatures = &facts.entry_points.first().filter(|_| has_tables)?.signatures;
    let graph = Graph::new(shader, needs, signatures, reach);
    let on_inputs = graph.dependences(Source::Inputs);
    let on_view = needs.flags.contains(ShaderFlags::VIEW_ID).then(|| graph.dependences(Source::View));

    let inputs = scalar_count(&signatures.input, 0);
    let mut words = vec![inputs as u32];
    let mut put_outputs = |signature: Side, stream: usize| {
        let first = first_output(signature, stream);
        let outputs = first..first + scalar_count(&signatures[signature], stream);
        words.push(outputs.len() as u32);
        on_view.iter().for_each(|on_view| put_table(&mut words, 1, &on_view[outputs.clone()]));
        put_table(&mut words, inputs, &on_inputs[outputs]);
    };
    let streams = if facts.stage == Stage::Geometry { STREAMS } else { 1 };
    (0..streams).for_each(|stream| put_outputs(Side::Output, stream));
    match facts.stage {
        Stage::Hull | Stage::Mesh => put_outputs(Side::Patch, 0),
        Stage::Domain => {
            let (constants, outputs) =
                (scalar_count(&signatures.patch_constant, 0), scalar_count(&signatures.output, 0));
            words.push(constants as u32);
            put_table(&mut words, constants, &graph.dependences(Source::PatchConstants)[..outputs]);
        }
        _ => {}
    }
    words.iter().any(|&word| word != 0).then_some(words)
}

/// Where a signature's scalars start in the list of all outputs: the streams, then the patch constants.
fn first_output(signature: Side, stream: usize) -> usize {
    SCALARS * if signature == Side::Patch { STREAMS } else { stream.min(STREAMS - 1) }
}

/// The positions of one column of an element, in one row or in all. It has none unless it is packed into registers.
fn scalars(element: &SignatureElement, row: Option<u32>, column: u32) -> impl Iterator<Item = usize> + use<> {
    let rows = row.map_or(0..u64::from(element.rows), |row| u64::from(row)..u64::from(row) + 1);
    let start = element.start_row.map_or(SCALARS as u64, |row| u64::from(row) * 4);
    let first = start + u64::from(element.start_column.unwrap_or(0)) + u64::from(column);
    rows.map(move |row| first + row * 4).take_while(|&scalar| scalar < SCALARS as u64).map(|scalar| scalar as usize)
}

/// Above the position of every scalar in a stream.
fn scalar_count(elements: &[SignatureElement], stream: usize) -> usize {
    let in_stream = elements.iter().filter(|element| element.stream as usize == stream);
    let last_columns = in_stream.flat_map(|element| scalars(element, None, element.columns.saturating_sub(1).into()));
    last_columns.max().map_or(0, |last| last + 1)
}

/// Appends, for each source, a mask of the outputs that depend on it.
fn put_table(words: &mut Vec<u32>, sources: usize, outputs: &[u128]) {
    let (start, mask_words) = (words.len(), outputs.len().div_ceil(32));
    words.resize(start + sources * mask_words, 0);
    for (output, &set) in outputs.iter().enumerate() {
        let mut rest = set;
        while (rest.trailing_zeros() as usize) < sources {
            words[start + rest.trailing_zeros() as usize * mask_words + output / 32] |= 1 << (output % 32);
            rest &= rest - 1;
        }
    }
}
