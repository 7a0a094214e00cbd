//! What a shader needs of the device and of its module, function by function.

use std::ops::Index;

use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{Context, Func, Global, Inst};
use dxil_shader::{DxOp, Shader, ShaderFlags, spaces};

use super::survey::Survey;
use super::{Support, flag_if, flags};

/// What a shader's code needs. Indexing gives a function's share, which is empty for a declaration.
#[derive(Clone, Debug)]
pub struct Needs {
    /// The module's flags: the [checked ones](super::CHECKED_FLAGS) as its validator computes them, the rest as
    /// declared. The declared flags are valid exactly if they equal these.
    pub flags: ShaderFlags,
    pub(super) uses_uavs: bool,
    functions: SecondaryMap<Func, FunctionNeeds>,
    atomic64_uavs: Vec<bool>,
}

/// What one function needs. From validator 1.8 on, `flags` and `support` cover all that it calls.
#[derive(Clone, Debug, Default)]
pub struct FunctionNeeds {
    /// Its flags, those that never reach a module's included.
    pub flags: ShaderFlags,
    /// Where it can run.
    pub support: Support,
    /// The functions that its code mentions, each once: operations and debug records too.
    pub callees: Vec<Func>,
    /// The variables that its code mentions, each once.
    pub variables: Vec<Global>,
    /// Its calls of DXIL operations other than plain arithmetic, in order.
    pub operations: Vec<(DxOp, Inst)>,
}

impl Index<Func> for Needs {
    type Output = FunctionNeeds;

    fn index(&self, function: Func) -> &FunctionNeeds {
        &self.functions[function]
    }
}

impl Needs {
    /// Walks the code, once.
    pub fn of(shader: &Shader) -> Self {
        let Shader { module, facts } = shader;
        let entries = facts.entries_by_function();

        let (mut survey, mut functions) = (Survey::new(shader), SecondaryMap::<Func, FunctionNeeds>::new());
        let (shared, mut uses_uavs) = (flags::of_every_function(facts), false);
        for (function, body) in module.bodies.iter() {
            let mut needs = survey.walk(body);
            let found = needs.flags | shared;
            uses_uavs |= found.contains(ShaderFlags::RESOURCES_MAY_NOT_ALIAS);
            needs.flags = flags::of_function(facts, entries[function], found);
            functions[function] = needs;
        }
        let in_code = functions.values().fold(ShaderFlags::empty(), |all, needs| all | needs.flags);
        let mut needs = Self { flags: ShaderFlags::empty(), uses_uavs, functions, atomic64_uavs: survey.atomic64_uavs };
        if facts.validator.at_least(1, 8) {
            needs.pass_to_callers(shader);
        }

        let mut in_entries = ShaderFlags::empty();
        let of_subobjects = flags::of_subobjects(facts);
        for (function, _) in module.bodies.iter() {
            let (FunctionNeeds { flags, support, .. }, entry) = (&mut needs.functions[function], entries[function]);
            let in_mesh_pipeline = entry.is_some_and(|entry| flags::is_in_mesh_pipeline(entry.stage));
            let derives = in_mesh_pipeline && flags.contains(ShaderFlags::USES_DERIVATIVES);
            let derivatives = flag_if(derives, ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION);
            in_entries |= derivatives;
            *flags |= derivatives | of_subobjects;
            support.finish(facts.validator, *flags, entry);
        }
        needs.flags = flags::of_module(facts, in_code | in_entries);
        needs
    }

    /// Whether the code uses 64-bit atomics on the UAV at this position.
    pub fn has_atomic64_use(&self, uav: usize) -> bool {
        self.atomic64_uavs.get(uav) == Some(&true)
    }

    /// `roots` and all the functions that they call, directly or not, each once.
    pub fn reachable(&self, roots: impl IntoIterator<Item = Func>) -> Vec<Func> {
        let mut seen = EntitySet::new();
        let mut found: Vec<Func> = roots.into_iter().filter(|&root| seen.insert(root)).collect();
        let mut next = 0;
        while let Some(&function) = found.get(next) {
            found.extend(self[function].callees.iter().filter(|&&callee| seen.insert(callee)));
            next += 1;
        }
        found
    }

    /// The bytes of the groupshared variables that `function` and its callees use.
    pub fn group_shared_bytes(&self, cx: &Context, function: Func) -> u64 {
        let mut seen = EntitySet::new();
        let variables = self.reachable([function]).into_iter().flat_map(|function| &self[function].variables);
        let variables = variables.filter(|&&variable| seen.insert(variable)).map(|&variable| &cx.globals[variable]);
        let shared = variables.filter(|variable| variable.space() == spaces::GROUP_SHARED);
        shared.map(|variable| cx.size_of(variable.ty())).fold(0, u64::saturating_add)
    }

    fn pass_to_callers(&mut self, Shader { module, .. }: &Shader) {
        let mut callers = SecondaryMap::<Func, Vec<Func>>::new();
        let mut changed = Vec::new();
        for (caller, needs) in self.functions.iter() {
            for &callee in needs.callees.iter().filter(|&&callee| module.bodies.get(callee).is_some()) {
                if callers[callee].is_empty() {
                    changed.push(callee);
                }
                callers[callee].push(caller);
            }
        }
        while let Some(callee) = changed.pop() {
            let FunctionNeeds { flags, support, .. } = self.functions[callee];
            for &caller in &callers[callee] {
                let needs = &mut self.functions[caller];
                let merged = (needs.flags | flags, needs.support.and(support));
                if merged != (needs.flags, needs.support) {
                    (needs.flags, needs.support) = merged;
                    changed.push(caller);
                }
            }
        }
    }
}
