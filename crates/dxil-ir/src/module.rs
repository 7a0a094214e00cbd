//! A whole module.

use std::ops::{Index, IndexMut};

use crate::handle::SecondaryMap;
use crate::{Body, ConstKind, Context, Func, Global};

/// Plain LLVM 3.7 IR: shared tables, and the code of each defined function.
#[derive(Clone, Debug, Default)]
pub struct Module {
    /// Types, constants, metadata and declarations.
    pub cx: Context,
    /// The code.
    pub bodies: Bodies,
}

impl Module {
    /// How many instructions the functions have, without debug records.
    pub fn instruction_count(&self) -> usize {
        self.bodies.iter().map(|(_, body)| body.instruction_count()).sum()
    }

    /// Removes variables and functions that no code or initializer that stays refers to.
    /// Where metadata mentions one, it gets null instead.
    pub fn remove_symbols(&mut self, variables: &[Global], functions: &[Func]) {
        if variables.is_empty() && functions.is_empty() {
            return;
        }
        let Context { globals, constants, metadata, .. } = &mut self.cx;
        variables.iter().for_each(|&variable| globals.remove_variable(variable));
        for &function in functions {
            globals.remove_function(function);
            self.bodies.remove(function);
        }
        let mut dangling = SecondaryMap::with_capacity(constants.all().len());
        for constant in constants.all() {
            dangling[constant] = match &constants[constant] {
                ConstKind::Global(variable) => !globals.contains_variable(*variable),
                ConstKind::Function(function) => !globals.contains_function(*function),
                other => other.operands().iter().any(|&operand| dangling[operand]),
            };
        }
        metadata.forget_constants(|constant| dangling[constant]);
        for (_, body) in self.bodies.iter_mut() {
            body.forget_debug_constants(|constant| dangling[constant]);
        }
    }
}

/// The code of each defined function. Indexing one that is only declared panics.
#[derive(Clone, Debug, Default)]
pub struct Bodies(SecondaryMap<Func, Option<Box<Body>>>);

impl Bodies {
    /// The code of `func`, if it is defined.
    #[inline]
    pub fn get(&self, func: Func) -> Option<&Body> {
        self.0[func].as_deref()
    }

    /// The code of `func`, if it is defined.
    pub fn get_mut(&mut self, func: Func) -> Option<&mut Body> {
        self.0[func].as_deref_mut()
    }

    /// Defines `func`.
    pub fn insert(&mut self, func: Func, body: Body) {
        self.0[func] = Some(Box::new(body));
    }

    /// Takes the code out, which leaves a declaration.
    pub fn remove(&mut self, func: Func) -> Option<Body> {
        self.0[func].take().map(|body| *body)
    }

    /// The defined functions, in the module's order.
    pub fn iter(&self) -> impl Iterator<Item = (Func, &Body)> {
        self.0.iter().filter_map(|(func, body)| Some((func, body.as_deref()?)))
    }

    /// The defined functions, in the module's order.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Func, &mut Body)> {
        self.0.iter_mut().filter_map(|(func, body)| Some((func, body.as_deref_mut()?)))
    }
}

impl Index<Func> for Bodies {
    type Output = Body;

    fn index(&self, func: Func) -> &Body {
        self.get(func).expect("the function is defined")
    }
}

impl IndexMut<Func> for Bodies {
    fn index_mut(&mut self, func: Func) -> &mut Body {
        self.get_mut(func).expect("the function is defined")
    }
}
