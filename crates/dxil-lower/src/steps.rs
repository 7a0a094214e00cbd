//! The steps of lowering.
//!
//! Each does what is due of those before it, and nothing if it has been done. So any list of their names gives a right
//! result, DXC's own among them.

use dxil_analysis::{ModuleUnit, OptionValue, PassError};
use dxil_opt::lowering;
use dxil_shader::{Phase, Shader, ShaderFlags, UnusedSymbols};

use crate::due::Due;
use crate::error::Result;
use crate::options::{OPTIONS, Options, Switches};
use crate::passes::{NOT_OPTIMIZED, WAVE_SIZE};
use crate::scalarizer::{Splitting, split_vectors};
use crate::{entry, finish, intrinsics, precise, resources, scopes, stepping, translate, unroll, unset, wave_breaks};

/// Whether a shader is high-level IR, or on its way from there.
pub fn is_lowering(shader: &Shader) -> bool {
    shader.facts.phase == Phase::HighLevel || shader.module.cx.metadata.named(OPTIONS).is_some()
}

pub(crate) fn generate(unit: &mut ModuleUnit<'_>) -> Result<bool> {
    if unit.shader.facts.phase != Phase::HighLevel {
        return Ok(false);
    }
    let options = Options::of(&unit.shader.module.cx);
    let is_optimizing = match unit.options.get(&NOT_OPTIMIZED) {
        Some(value) => *value == OptionValue::Bool(false),
        None => !options.has(Switches::NOT_OPTIMIZED),
    };
    if unit.shader.module.cx.metadata.named(OPTIONS).is_none() {
        return Err(PassError(format!("high-level IR has to have `!{OPTIONS}`")));
    }
    let entries = entry::prepare(unit.shader, unit.options.text(&WAVE_SIZE))?;
    unit.shader.facts.flags.set(ShaderFlags::DISABLE_OPTIMIZATIONS, !is_optimizing);
    unit.for_each_function(scopes::dissolve);
    if !is_optimizing {
        stepping::insert_stops(unit);
    }
    lowering::inline_all(unit);
    unit.shader.facts.phase = Phase::Dxil;
    let unused = UnusedSymbols { variables: Vec::new(), ..lowering::unneeded_symbols(unit.shader) };
    unit.shader.remove_symbols(&unused);

    translate::translate(unit, entries, is_optimizing)?;
    Due::Binding.mark(unit.shader);
    Due::Unrolling.mark(unit.shader);
    unit.for_each_function(unset::promote);
    intrinsics::resolve(unit);
    unit.try_for_each_function(|function| {
        resources::after_promotion(function);
        wave_breaks::settle_guards(function);
        entry::after_promotion(function)?;
        precise::propagate(function, options.has(Switches::IEEE_STRICT));
        unroll::cap_counted_loops(function)?;
        lowering::read_buffers_in_place(function);
        if !is_optimizing {
            lowering::settle(function);
            stepping::thin_out(function);
        }
        Ok(())
    })?;
    Ok(true)
}

/// The vectors that lowering leaves are meant to stay.
pub(crate) fn scalarize(unit: &mut ModuleUnit<'_>, which: Splitting) -> Result<bool> {
    if is_lowering(unit.shader) {
        generate(unit)
    } else {
        Ok(unit.for_each_function(|unit| split_vectors(unit, which)))
    }
}

pub(crate) fn unroll_loops(unit: &mut ModuleUnit<'_>) -> Result<bool> {
    if !is_lowering(unit.shader) {
        return Ok(false);
    }
    generate(unit)?;
    if !Due::Unrolling.take(unit.shader) {
        return Ok(false);
    }
    unit.try_for_each_function(unroll::unroll)?;
    Ok(true)
}

pub(crate) fn bind(unit: &mut ModuleUnit<'_>) -> Result<bool> {
    unroll_loops(unit)?;
    if !Due::Binding.take(unit.shader) {
        return Ok(false);
    }
    unit.for_each_function(resources::settle_tags);
    unit.for_each_function(stepping::release);
    resources::bind(unit)?;
    entry::resolve(unit)?;
    Ok(true)
}

pub(crate) fn finish(unit: &mut ModuleUnit<'_>) -> Result<bool> {
    bind(unit)?;
    Ok(is_lowering(unit.shader) && finish::finish(unit).map(|()| true)?)
}
