//! Whether a debug module has the code and the interface of a stripped one.
//!
//! Nothing ties an `ILDB` part to the `DXIL` part beside it, so a tool that edits one leaves the other stale. Handles
//! mean nothing across modules; each side is hashed by structure instead, without names or debug information.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::discriminant;

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Body, Const, ConstKind, Context, Extras, Func, Module, Op, Type, TypeKind, ValueKind};
use dxil_shader::debug::is_debugger_number;
use dxil_shader::{EntryPoint, Shader};
use foldhash::quality::FixedState;

/// What a driver would see differently if it were given the debug module.
pub fn difference(stripped: &Shader, debug: &Shader) -> Option<String> {
    if let Some(name) = first_difference(&stripped.module, &debug.module) {
        return Some(format!("`{}`", name.trim_start_matches('\u{1}')));
    }
    let target = |Shader { facts, .. }: &Shader| (facts.stage, facts.shader_model, facts.validator, facts.flags);
    let resources = |shader: &Shader| shader.facts.resources.iter().map(|it| (it.binding, it.properties)).collect();
    let [our_resources, their_resources]: [Vec<_>; 2] = [stripped, debug].map(resources);
    let what = if target(stripped) != target(debug) {
        "the target or the shader flags"
    } else if our_resources != their_resources {
        "the resources"
    } else if !entry_points(stripped).eq(entry_points(debug)) {
        "the entry points"
    } else {
        return None;
    };
    Some(what.to_owned())
}

/// The entry points without their handles, which mean nothing in another module.
fn entry_points(shader: &Shader) -> impl Iterator<Item = EntryPoint> {
    shader.facts.entry_points.iter().cloned().map(|mut entry| {
        entry.function = None;
        entry.hull.iter_mut().for_each(|hull| hull.patch_constant_function = None);
        entry.unknown.clear();
        entry.signatures.elements_mut().for_each(|element| element.unknown.clear());
        let ports = entry.node.iter_mut().flat_map(|node| node.inputs.iter_mut().chain(&mut node.outputs));
        ports.for_each(|port| port.unknown.clear());
        entry
    })
}

/// The name of a function or variable that the two modules do not define alike.
fn first_difference<'a>(stripped: &'a Module, debug: &'a Module) -> Option<&'a str> {
    let (ours, theirs) = (definitions(stripped), definitions(debug));
    let changed = ours.iter().find(|definition| theirs.binary_search(definition).is_err());
    // Stripping removes unused variables, but no functions.
    let mut functions = debug.bodies.iter().map(|(func, _)| debug.cx.globals[func].name());
    let is_missing = |name: &&str| ours.binary_search_by_key(name, |&(name, _)| name).is_err();
    changed.map(|&(name, _)| name).or_else(|| functions.find(is_missing))
}

/// The name and hash of each function's code and each variable's initializer, sorted.
fn definitions(module: &Module) -> Vec<(&str, u64)> {
    let (mut hashes, globals) = (Hashes::new(&module.cx), &module.cx.globals);
    let functions = module.bodies.iter().map(|(func, body)| (globals[func].name(), hashes.function(func, body)));
    let mut definitions: Vec<_> = functions.collect();
    let variables = globals.variables().map(|variable| &globals[variable]);
    definitions.extend(variables.filter_map(|it| Some((it.name(), hashes.constant(it.initializer?)))));
    definitions.sort_unstable();
    definitions
}

fn hash_of(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// The hashes of one module's types, constants and declarations, each made when first asked for.
struct Hashes<'a> {
    cx: &'a Context,
    types: SecondaryMap<Type, Option<u64>>,
    constants: SecondaryMap<Const, Option<u64>>,
    declarations: SecondaryMap<Func, Option<u64>>,
}

impl<'a> Hashes<'a> {
    fn new(cx: &'a Context) -> Self {
        Self { cx, types: SecondaryMap::new(), constants: SecondaryMap::new(), declarations: SecondaryMap::new() }
    }

    fn function(&mut self, func: Func, body: &Body) -> u64 {
        // Debug records take up handles, so instructions go by their positions.
        let mut positions = SecondaryMap::with_capacity(body.inst_bound());
        body.all_insts().zip(0u32..).for_each(|(inst, position)| positions[inst] = position);

        let mut hasher = FixedState::default().build_hasher();
        self.declaration(func).hash(&mut hasher);
        for inst in body.all_insts() {
            let data = body[inst];
            (self.op(data.op), self.ty(data.ty), data.flags).hash(&mut hasher);
            if data.extras != Extras::NONE
                && let attached @ 1.. = self.attachments(data.extras)
            {
                attached.hash(&mut hasher);
            }
            for &operand in body.operands(inst) {
                match operand.kind() {
                    ValueKind::Inst(inst) => (0, u64::from(positions[inst])),
                    ValueKind::Const(constant) => (1, self.constant(constant)),
                    ValueKind::Meta(_) => (2, 0),
                    ValueKind::Arg(_) | ValueKind::Block(_) => (3, hash_of(operand)),
                }
                .hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    fn op(&mut self, op: Op) -> u64 {
        match op {
            Op::Call(callee) => self.declaration(callee),
            Op::ExtractValue(path) | Op::InsertValue(path) => {
                hash_of((discriminant(&op), self.cx.field_paths.indices(path)))
            }
            _ => hash_of(op),
        }
    }

    /// Which kinds are attached, in any order. A debugger's numbers are only in the debug module.
    fn attachments(&self, extras: Extras) -> u64 {
        let names = self.cx.extras[extras].attachments.iter().map(|&(kind, _)| self.cx.metadata.attachment_name(kind));
        names.filter(|name| !is_debugger_number(name)).fold(0, |all, name| all ^ hash_of(name))
    }

    fn declaration(&mut self, func: Func) -> u64 {
        self.declarations[func].unwrap_or_else(|| {
            let function = &self.cx.globals[func];
            let hash = hash_of((function.name(), self.ty(function.ty()), &self.cx.attributes[function.attributes]));
            *self.declarations[func].insert(hash)
        })
    }

    fn ty(&mut self, ty: Type) -> u64 {
        self.types[ty].unwrap_or_else(|| {
            let kind = &self.cx.types[ty];
            let detail = match *kind {
                TypeKind::Int(number) | TypeKind::Vector { len: number, .. } => number.into(),
                TypeKind::Pointer { space, .. } => space.0.into(),
                TypeKind::Array { len, .. } => len,
                _ => 0,
            };
            let own = hash_of((discriminant(kind), detail));
            let hash = kind.children().fold(own, |hash, child| hash_of((hash, self.ty(child))));
            *self.types[ty].insert(hash)
        })
    }

    fn constant(&mut self, constant: Const) -> u64 {
        self.constants[constant].unwrap_or_else(|| {
            let kind = &self.cx.constants[constant];
            let detail = match kind {
                ConstKind::Scalar(bits) => *bits,
                ConstKind::Global(variable) => hash_of(self.cx.globals[*variable].name()),
                ConstKind::Function(func) => self.declaration(*func),
                ConstKind::Expr(expr) => hash_of((self.op(expr.op), expr.flags)),
                ConstKind::Undef | ConstKind::Null | ConstKind::Aggregate(_) => 0,
            };
            let own = hash_of((discriminant(kind), detail, self.ty(self.cx.constants.ty(constant))));
            let hash = kind.operands().iter().fold(own, |hash, &operand| hash_of((hash, self.constant(operand))));
            *self.constants[constant].insert(hash)
        })
    }
}
