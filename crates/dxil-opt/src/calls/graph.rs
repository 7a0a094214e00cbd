//! Who calls whom.

use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{ConstKind, Func, Inst, Op};
use dxil_shader::Shader;

/// The calls of defined functions.
pub(super) struct CallGraph {
    /// The calls of each function, with the function that makes each.
    pub calls_of: SecondaryMap<Func, Vec<(Func, Inst)>>,
    /// The defined functions, each after those that it calls, unless they call it too.
    pub callees_first: Vec<Func>,
    /// Those that something outside the code may call.
    exposed: EntitySet<Func>,
}

impl CallGraph {
    pub fn of(Shader { module, facts }: &Shader) -> Self {
        let (cx, bodies) = (&module.cx, &module.bodies);
        let mut graph = Self { calls_of: SecondaryMap::new(), callees_first: Vec::new(), exposed: EntitySet::new() };
        let mut callees = SecondaryMap::<Func, Vec<Func>>::new();
        let has_several = bodies.iter().nth(1).is_some();
        for (caller, body) in bodies.iter() {
            if !cx.globals[caller].symbol.linkage.is_local() || facts.entry_of(caller).is_some() {
                graph.exposed.insert(caller);
            }
            for inst in body.all_insts().take_while(|_| has_several) {
                if let Op::Call(callee) = body[inst].op
                    && bodies.get(callee).is_some()
                {
                    graph.calls_of[callee].push((caller, inst));
                    callees[caller].push(callee);
                }
                let addresses = body.operands(inst).iter().filter_map(|&operand| cx.const_kind(operand));
                graph.exposed.extend(addresses.filter_map(as_function));
            }
        }
        let parts = cx.constants.all().flat_map(|constant| cx.constants[constant].operands());
        let initializers = cx.globals.variables().filter_map(|global| cx.globals[global].initializer);
        graph
            .exposed
            .extend(parts.copied().chain(initializers).filter_map(|constant| as_function(&cx.constants[constant])));

        let (mut seen, mut path) = (EntitySet::new(), Vec::new());
        for (root, _) in bodies.iter() {
            path.extend(seen.insert(root).then_some(root));
            while let Some(&function) = path.last() {
                match callees[function].pop() {
                    Some(callee) => path.extend(seen.insert(callee).then_some(callee)),
                    None => graph.callees_first.extend(path.pop()),
                }
            }
        }
        graph
    }

    /// Whether something outside the code may call a function.
    pub fn is_exposed(&self, function: Func) -> bool {
        self.exposed.contains(function)
    }

    /// Whether `calls_of` has all the calls of a function, and there are any.
    pub fn knows_callers(&self, function: Func) -> bool {
        !self.is_exposed(function) && !self.calls_of[function].is_empty()
    }
}

fn as_function(constant: &ConstKind) -> Option<Func> {
    if let ConstKind::Function(function) = constant { Some(*function) } else { None }
}
