//! The shader under validation, with the look-ups that many rules share.

use dxil_container::derive::Needs;
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Body, CastOp, ConstKind, Context, Func, Global, Module, Op, Value};
use dxil_shader::{EntryPoint, Facts, Resource, Shader, Stage, Version};
use smallvec::SmallVec;

use crate::types::TypeFacts;

/// What a function is to the shader's entry points, which are named by their position.
#[derive(Clone, Default)]
pub struct Role {
    /// The entry point that it is.
    pub entry: Option<usize>,
    /// The hull shaders whose patch constants it computes.
    pub hulls: SmallVec<[usize; 1]>,
}

pub struct Subject<'a> {
    pub module: &'a Module,
    pub cx: &'a Context,
    pub facts: &'a Facts,
    pub needs: &'a Needs,
    pub types: TypeFacts,
    pub roles: SecondaryMap<Func, Role>,
    /// In a library, the resource that each variable stands for.
    pub resources: SecondaryMap<Global, Option<&'a Resource>>,
}

impl<'a> Subject<'a> {
    pub fn new(shader: &'a Shader, needs: &'a Needs) -> Self {
        let (module, facts) = (&shader.module, &shader.facts);
        let types = TypeFacts::new(&module.cx, facts);
        let mut subject = Self {
            module,
            cx: &module.cx,
            facts,
            needs,
            types,
            roles: SecondaryMap::new(),
            resources: SecondaryMap::new(),
        };
        for (position, entry) in facts.entry_points.iter().enumerate() {
            if let Some(function) = entry.function {
                subject.roles[function].entry = Some(position);
            }
            if let Some(function) = entry.hull.and_then(|hull| hull.patch_constant_function) {
                subject.roles[function].hulls.push(position);
            }
        }
        for resource in facts.resources.iter().filter(|_| facts.is_library()) {
            if let Some(variable) = resource.variable(&module.cx) {
                subject.resources[variable].get_or_insert(resource);
            }
        }
        subject
    }

    /// Whether the shader model is 6.`minor` or later.
    #[inline]
    pub fn has_model(&self, minor: u32) -> bool {
        self.facts.shader_model >= Version::new(6, minor)
    }

    pub fn entry_of(&self, func: Func) -> Option<&'a EntryPoint> {
        self.roles[func].entry.map(|position| &self.facts.entry_points[position])
    }

    /// The stage that a function runs in, as far as the module says.
    pub fn stage_of(&self, func: Func) -> Stage {
        match self.entry_of(func) {
            _ if !self.facts.is_library() => self.facts.stage,
            Some(entry) => entry.stage,
            None if self.roles[func].hulls.is_empty() => Stage::Library,
            None => Stage::Hull,
        }
    }

    /// The variable that `pointer` comes from through the operations that `passes` accepts.
    pub fn origin(&self, body: &Body, mut pointer: Value, passes: impl Fn(Op) -> bool) -> Option<Global> {
        // Unreachable code may compute a pointer from itself.
        for _ in 0..body.inst_bound() + dxil_ir::limits::NESTING as usize {
            pointer = match (body.definition(pointer), self.cx.const_kind(pointer)) {
                (Some((op, &[base, ..])), _) if passes(op) => base,
                (_, Some(ConstKind::Expr(expr))) if passes(expr.op) => expr.operands[0].into(),
                _ => break,
            };
        }
        self.cx.as_global(pointer)
    }
}

/// Whether the operation gives a pointer into the same variable as its first operand.
pub fn keeps_variable(op: Op) -> bool {
    matches!(op, Op::Gep | Op::Cast(CastOp::Bitcast))
}
