//! One walk that writes each function anew, in scalars.
//!
//! ```text
//! %p = getelementptr %struct.Light* %light, i32 0, i32 1
//! %c = load <2 x float>* %p                        =>      %x = load float* %light.1.0
//! %d = fmul <2 x float> %c, %c                             %y = load float* %light.1.1
//!                                                          %xx = fmul float %x, %x
//!                                                          %yy = fmul float %y, %y
//! ```
//!
//! [`Lowering`] knows what each old value has become, and [`Place`] what each pointer means.

mod access;
mod calls;
mod constants;

mod conversions;
mod debug;
mod function;
mod globals;
mod instructions;
mod lowered;
mod lowering;
mod matrices;
mod place;
mod shape;
mod survey;
mod variables;
mod whole;

use dxil_analysis::{Analyses, ModuleUnit};
use dxil_ir::handle::{PrimaryMap, SecondaryMap};
use dxil_ir::{Body, Builder, Const, Func, Global, Inst, Meta, Type, limits};
use dxil_shader::Shader;
use rustc_hash::FxHashMap;

use self::globals::GlobalUsage;
pub(crate) use self::lowered::{Components, Lowered};
pub(crate) use self::lowering::Lowering;
pub(crate) use self::matrices::transposed;
pub(crate) use self::place::{Place, Root, Step};
pub(crate) use self::shape::{Leaf, LeafKind, Shapes};
use self::survey::{Origin, Survey};
use self::variables::{Variable, VariableId};
use crate::entry::Entries;
use crate::error::Result;
use crate::options::Options;
use crate::resources::Declarations;
use crate::stepping::Keeper;

/// What the translations of all functions share.
pub(crate) struct ModuleState {
    pub options: Options,
    /// Not at `-O0`, where every variable stays visible.
    pub is_optimizing: bool,
    pub entries: Entries,
    pub resources: Declarations,
    shapes: Shapes,
    has_native_vectors: bool,
    variables: PrimaryMap<VariableId, Variable>,
    globals: FxHashMap<Global, Place>,
    global_usages: SecondaryMap<Global, GlobalUsage>,
    /// The debug information of the variable at each address.
    source_globals: FxHashMap<Const, Meta>,
    /// The high-level instruction at hand.
    current: Option<Inst>,
    /// How much of the limit on code has been spent, besides the function at hand.
    spent: usize,
}

/// Translates every function. Those that have signatures lose their parameters.
pub(crate) fn translate(unit: &mut ModuleUnit<'_>, entries: Entries, is_optimizing: bool) -> Result<()> {
    let functions = unit.defined_functions();
    let Shader { module, facts } = &*unit.shader;
    let surveys: Vec<Survey> = functions.iter().map(|&func| Survey::of(&module.cx, &module.bodies[func])).collect();
    let described = unit.shader.debug_info().global_variables();
    let mut state = ModuleState {
        options: Options::of(&module.cx),
        is_optimizing,
        entries,
        resources: Declarations::of(unit.shader),
        shapes: Shapes::new(&module.cx, facts),
        has_native_vectors: facts.shader_model.at_least(6, 9),
        variables: PrimaryMap::new(),
        globals: FxHashMap::default(),
        global_usages: SecondaryMap::new(),
        source_globals: described.filter_map(|variable| Some((variable.storage?, variable.node))).collect(),
        current: None,
        spent: 0,
    };
    for (origin, usage) in surveys.iter().flat_map(|survey| &survey.usages) {
        if let Origin::Global(global) = *origin {
            state.global_usages[global].add(usage);
        }
    }

    let mut bodies = Vec::new();
    for (&func, survey) in functions.iter().zip(&surveys) {
        bodies.push(translate_function(unit.shader, &mut state, func, survey)?);
    }
    let with_signatures = functions.iter().copied().filter(|&func| state.entries.has_signatures(func)).collect();
    let ty = unit.shader.module.cx.types.function(Type::VOID, &[]);
    let replacements = unit.shader.retype_functions(with_signatures, ty);
    for (old, body) in functions.into_iter().zip(bodies) {
        let func = replacements[old].unwrap_or(old);
        unit.shader.module.bodies.insert(func, body);
        *unit.function(func).analyses = Analyses::default();
    }
    state.resources.finish(unit.shader);
    state.entries.finish(&mut unit.shader.facts);
    Ok(())
}

fn translate_function(shader: &mut Shader, state: &mut ModuleState, func: Func, survey: &Survey) -> Result<Body> {
    let Shader { module, facts } = shader;
    let (cx, source) = (&mut module.cx, &module.bodies[func]);
    let mut body = Body::new(if state.entries.has_signatures(func) { &[] } else { cx.signature(func).1 });
    let expected = source.instruction_count().min(limits::CODE_SIZE / 2);
    body.reserve(expected * 2, expected * 5);
    let first = body.append_block();
    let mut lowering = Lowering {
        build: Builder::at_end(cx, &mut body, first),
        source,
        func,
        facts,
        module: state,
        survey,
        values: SecondaryMap::with_capacity(source.inst_bound()),
        arguments: vec![Lowered::NOTHING; source.args().len()],
        statics: FxHashMap::default(),
        contents: SecondaryMap::new(),
        keeper: Keeper::default(),
        error: None,
    };
    lowering.lower_function(facts.entry_of(func).is_some());
    lowering.error.map_or(Ok(()), Err)?;
    state.spent += body.inst_bound();
    Ok(body)
}
