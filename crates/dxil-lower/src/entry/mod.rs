//! Entry points: their properties and signatures, and the code that reads and writes those.
//!
//! The parameters of an entry point become the elements of its signatures, and its function becomes a `void()`. Ray
//! shaders are the exception: they keep their parameters, like any function that a library exports.

mod attributes;
mod outputs;
mod parameters;
mod port;
mod properties;
mod refusals;
mod signature;
mod wave_size;

use dxil_analysis::{FunctionUnit, ModuleUnit, PassError};
use dxil_ir::{Func, Value};
use dxil_shader::{DxOp, EntryPoint, FUNCTION_PROPERTIES, Facts, FunctionAnnotation, Intrinsic, Shader, ShaderFlags};
use rustc_hash::FxHashMap;

use self::attributes::evaluate;
pub(crate) use self::parameters::{enter, leave};
pub(crate) use self::port::Port;
use self::signature::Interface;
pub use self::wave_size::SourceWaveSize;
use crate::error::{Result, error_at};
use crate::options::{Options, Switches};
use crate::translate::{Lowered, Lowering};

/// What the translation needs to know of the entry points.
#[derive(Debug, Default)]
pub(crate) struct Entries {
    interfaces: FxHashMap<Func, Interface>,
}

/// Runs before inlining. Fills in the entry points and the module's flags, takes `dx.fnprops` out, and refuses input
/// that has lost something. `wave_size` is the user's text, or empty.
pub(crate) fn prepare(shader: &mut Shader, wave_size: &str) -> Result<Entries> {
    let options = Options::of(&shader.module.cx);
    declare_entry_points(shader)?;
    refusals::check(shader)?;
    wave_size::restore(shader, (!wave_size.is_empty()).then(|| wave_size.parse()).transpose()?)?;
    state_options(&mut shader.facts, options);

    let Shader { module, facts } = shader;
    let mut entries = Entries::default();
    for position in 0..facts.entry_points.len() {
        let entry = &facts.entry_points[position];
        if let Some(function) = entry.functions().find(|&function| module.bodies.get(function).is_none()) {
            return Err(PassError(format!("`{}` has no code", module.cx.globals[function].name())));
        }
        if entry.stage.is_ray_tracing() {
            continue;
        }
        let (signatures, interfaces) = signature::build(&module.cx, facts, options, entry)?;
        for (function, interface) in interfaces {
            if *entries.interfaces.entry(function).or_insert_with(|| interface.clone()) != interface {
                return Err(PassError(format!(
                    "`{}` shares its patch-constant function with a hull shader whose signatures are in another order",
                    entry.name
                )));
            }
        }
        facts.entry_points[position].signatures = signatures;
    }
    Ok(entries)
}

fn declare_entry_points(Shader { module, facts }: &mut Shader) -> Result<()> {
    let mut entries = properties::decode(&module.cx)?;
    module.cx.metadata.remove_named(FUNCTION_PROPERTIES);
    if facts.is_library() {
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        facts.entry_points = entries;
        return Ok(());
    }
    for declared in &mut facts.entry_points {
        let found =
            entries.iter().position(|entry| (entry.function, entry.stage) == (declared.function, declared.stage));
        let missing = || PassError(format!("!{FUNCTION_PROPERTIES}: entry point `{}` is not listed", declared.name));
        let mut entry = entries.swap_remove(found.ok_or_else(missing)?);
        facts.flags |= std::mem::take(&mut entry.flags);
        entry.name = std::mem::take(&mut declared.name);
        *declared = entry;
    }
    Ok(())
}

/// Finalize takes the promise not to alias off again if no UAV is used.
fn state_options(facts: &mut Facts, options: Options) {
    let promises = !options.has(Switches::RESOURCES_MAY_ALIAS) && facts.dxil_version.at_least(1, 7);
    facts.flags.set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, promises);
    facts.flags.set(ShaderFlags::ALL_RESOURCES_BOUND, options.has(Switches::ALL_RESOURCES_BOUND));
    facts.flags.set(ShaderFlags::NATIVE_LOW_PRECISION, !options.has(Switches::MIN_PRECISION));
    facts.auto_binding_space = options.auto_binding_space.filter(|_| facts.shader_model.at_least(6, 3));
}

impl Entries {
    /// Whether the function's parameters and result give way to signatures, which leaves a `void()`.
    pub fn has_signatures(&self, function: Func) -> bool {
        self.interfaces.contains_key(&function)
    }

    /// Runs once all functions are translated. A function that has lost its parameters gets the annotation of a `void()`.
    pub fn finish(self, facts: &mut Facts) {
        let entries = facts.entry_points.iter().filter(|entry| !entry.stage.is_ray_tracing());
        for function in entries.flat_map(EntryPoint::functions) {
            if facts.annotations.of_function(function).is_none() {
                facts.annotations.functions.push(FunctionAnnotation { function, slots: vec![Default::default()] });
            }
        }
    }
}

/// The intrinsics that are about inputs and streams. `None` for others, and for arguments that do not fit.
pub(crate) fn lower_intrinsic(l: &mut Lowering<'_>, intrinsic: Intrinsic, args: &[Value]) -> Option<Lowered> {
    use Intrinsic::*;

    Some(match (intrinsic, args) {
        (EvaluateAttributeCentroid, &[input]) => evaluate(l, DxOp::EvalCentroid, input, None),
        (EvaluateAttributeAtSample, &[input, sample]) => evaluate(l, DxOp::EvalSampleIndex, input, Some(sample)),
        (EvaluateAttributeSnapped, &[input, offset]) => evaluate(l, DxOp::EvalSnapped, input, Some(offset)),
        (GetAttributeAtVertex, &[input, vertex]) => evaluate(l, DxOp::AttributeAtVertex, input, Some(vertex)),
        (MethodAppend, &[stream, vertex]) => port::on_stream(l, DxOp::EmitStream, stream, Some(vertex)),
        (MethodRestartStrip, &[stream]) => port::on_stream(l, DxOp::CutStream, stream, None),
        _ => return None,
    })
}

/// Runs as soon as a function's variables are values, before any optimization hides where those came from.
pub(crate) fn after_promotion(unit: &mut FunctionUnit<'_>) -> Result<()> {
    attributes::resolve(unit.cx, unit.body);
    outputs::resolve(unit)
}

/// Runs once `[unroll]` loops are unrolled, and perhaps again later.
pub(crate) fn resolve(unit: &mut ModuleUnit<'_>) -> Result<()> {
    let module = &mut unit.shader.module;
    for (_, body) in module.bodies.iter_mut() {
        if let Some(marker) = attributes::resolve(&module.cx, body) {
            let message = "only what comes straight from an input can be evaluated anew";
            return Err(error_at(&module.cx, body.location(marker), message));
        }
    }
    Ok(())
}
