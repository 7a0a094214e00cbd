//! Global variables and function declarations.

use std::ops::{Index, IndexMut};

use crate::handle::PrimaryMap;
use crate::naming::unused_name;
use crate::{AddressSpace, Align, AttributeList, Body, Const, Extras, Inst, Op, Type, coded_enum, handle};

handle! {
    /// A global variable.
    pub struct Global;
}

handle! {
    /// A function, declared or defined.
    pub struct Func;
}

coded_enum! {
    /// Who else can see a symbol.
    #[derive(Default)]
    pub enum Linkage {
        #[default]
        External = 0 "external",
        Appending = 2 "appending",
        Internal = 3 "internal",
        ExternalWeak = 7 "extern_weak",
        Common = 8 "common",
        Private = 9 "private",
        AvailableExternally = 12 "available_externally",
        WeakAny = 16 "weak",
        WeakOdr = 17 "weak_odr",
        LinkOnceAny = 18 "linkonce",
        LinkOnceOdr = 19 "linkonce_odr",
    }
}

impl Linkage {
    /// Whether only this module can see the symbol.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Internal | Self::Private)
    }
}

/// What variables and functions have in common.
#[derive(Clone, Debug, Default)]
pub struct Symbol {
    name: Box<str>,
    /// Who else can see it.
    pub linkage: Linkage,
    /// What its address is a multiple of.
    pub align: Align,
    /// `unnamed_addr`: whether only its content matters.
    pub unnamed_address: bool,
    /// Its `section`. DXC only puts `@llvm.used` in one.
    pub section: Option<Box<str>>,
    /// The name of its `comdat`, of which a linker keeps any one copy. High-level IR has one for each inline function.
    pub comdat: Option<Box<str>>,
}

impl Symbol {
    /// The name, unique in the module; empty for a numbered symbol.
    #[inline]
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// A global variable.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its name and linkage.
    pub symbol: Symbol,
    ty: Type,
    space: AddressSpace,
    /// What it holds at first; `None` for a declaration.
    pub initializer: Option<Const>,
    /// Whether it is never written.
    pub constant: bool,
    /// `externally_initialized`: whether something may replace the initializer before the code starts.
    pub externally_initialized: bool,
}

impl Variable {
    /// An external, writable variable that holds a `ty`.
    pub fn new(name: &str, ty: Type, space: AddressSpace) -> Self {
        let symbol = Symbol { name: name.into(), ..Symbol::default() };
        Self { symbol, ty, space, initializer: None, constant: false, externally_initialized: false }
    }

    /// Its name.
    #[inline]
    pub fn name(&self) -> &str {
        self.symbol.name()
    }

    /// The type of its content.
    #[inline]
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// Which memory it lives in.
    #[inline]
    pub fn space(&self) -> AddressSpace {
        self.space
    }
}

/// A function's declaration. Its code, if any, is a [`Body`](crate::Body).
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name and linkage.
    pub symbol: Symbol,
    ty: Type,
    /// The attributes of the function, its result and its parameters.
    pub attributes: AttributeList,
    /// LLVM's number for the calling convention: 0 is C's, 8 is `fastcc`.
    pub calling_convention: u32,
    /// Metadata attached to the definition.
    pub extras: Extras,
}

impl Function {
    /// An external function of the function type `ty`.
    pub fn new(name: &str, ty: Type) -> Self {
        let symbol = Symbol { name: name.into(), ..Symbol::default() };
        Self { symbol, ty, attributes: AttributeList::EMPTY, calling_convention: 0, extras: Extras::NONE }
    }

    /// Its name.
    #[inline]
    pub fn name(&self) -> &str {
        self.symbol.name()
    }

    /// Its function type.
    #[inline]
    pub fn ty(&self) -> Type {
        self.ty
    }
}

#[derive(Clone, Debug)]
struct Entry<T> {
    item: T,
    address: Const,
    removed: bool,
}

#[derive(Clone, Copy, Debug)]
enum Named {
    Variable(Global),
    Function(Func),
}

/// The variables and functions of a module, in the order in which they were added.
/// [`Context`](crate::Context) adds them, and [`Module`](crate::Module) removes them.
#[derive(Clone, Debug, Default)]
pub struct Globals {
    variables: PrimaryMap<Global, Entry<Variable>>,
    functions: PrimaryMap<Func, Entry<Function>>,
    names: foldhash::HashMap<Box<str>, Named>,
}

/// Gives variables and functions the same interface.
macro_rules! symbol_table {
    ($handle:ident, $item:ident, $table:ident: $named:ident $address:ident $contains:ident $rename:ident $add:ident $remove:ident) => {
        impl Index<$handle> for Globals {
            type Output = $item;

            #[inline]
            fn index(&self, handle: $handle) -> &$item {
                &self.$table[handle].item
            }
        }

        impl IndexMut<$handle> for Globals {
            fn index_mut(&mut self, handle: $handle) -> &mut $item {
                &mut self.$table[handle].item
            }
        }

        impl Globals {
            #[doc = concat!("The module's ", stringify!($table), ", in order.")]
            pub fn $table(&self) -> impl Iterator<Item = $handle> + '_ {
                self.$table.iter().filter(|(_, entry)| !entry.removed).map(|(handle, _)| handle)
            }

            /// The one of this name.
            pub fn $named(&self, name: &str) -> Option<$handle> {
                match self.names.get(name) {
                    Some(&Named::$item(handle)) => Some(handle),
                    _ => None,
                }
            }

            /// The constant that points to it.
            #[inline]
            pub fn $address(&self, handle: $handle) -> Const {
                self.$table[handle].address
            }

            /// Whether it has not been removed.
            #[inline]
            pub fn $contains(&self, handle: $handle) -> bool {
                !self.$table[handle].removed
            }

            /// Gives it this name, with a numbered suffix if the name is taken.
            pub fn $rename(&mut self, handle: $handle, name: &str) {
                self.names.remove(self.$table[handle].item.name());
                self.$table[handle].item.symbol.name = self.claim(name.into(), Named::$item(handle));
            }

            pub(crate) fn $add(&mut self, mut item: $item, address: impl FnOnce($handle) -> Const) -> $handle {
                let handle = self.$table.next_key();
                item.symbol.name = self.claim(item.symbol.name, Named::$item(handle));
                self.$table.push(Entry { item, address: address(handle), removed: false })
            }

            pub(crate) fn $remove(&mut self, handle: $handle) {
                self.names.remove(self.$table[handle].item.name());
                self.$table[handle].removed = true;
            }
        }
    };
}

symbol_table!(Global, Variable, variables:
    variable_named variable_address contains_variable rename_variable add_variable remove_variable);
symbol_table!(Func, Function, functions:
    function_named function_address contains_function rename_function add_function remove_function);

impl Globals {
    /// The calls in `body` of the functions whose names start with `prefix`.
    pub fn calls_of_family(&self, prefix: &str, body: &Body) -> Vec<Inst> {
        let is_member = |func: Func| self[func].name().starts_with(prefix);
        // Most families are not even declared, but to ask costs more than the walk in a library of small functions.
        if self.functions.len() <= body.instruction_count() && !self.functions().any(is_member) {
            return Vec::new();
        }
        body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Call(callee) if is_member(callee))).collect()
    }

    fn claim(&mut self, mut name: Box<str>, owner: Named) -> Box<str> {
        if !name.is_empty() {
            if self.names.contains_key(&name) {
                name = unused_name(&name, self.names.len(), |name| self.names.contains_key(name));
            }
            self.names.insert(name.clone(), owner);
        }
        name
    }
}
