//! Handles, and the dense tables that they index.

use std::ops::{Deref, DerefMut, Index, IndexMut};

pub use cranelift_entity::{EntityRef, EntitySet, PrimaryMap};

/// A value for every handle, which is the default until it is set.
///
/// It is Cranelift's table, but grows in strides. That one adds an entry at a time, by a call for each new handle.
#[derive(Clone, Debug)]
pub struct SecondaryMap<K: EntityRef, V: Clone>(cranelift_entity::SecondaryMap<K, V>);

impl<K: EntityRef, V: Clone> SecondaryMap<K, V> {
    /// A table in which nothing is set.
    pub fn new() -> Self
    where
        V: Default,
    {
        Self::with_default(V::default())
    }

    /// The same with another default.
    pub fn with_default(default: V) -> Self {
        Self(cranelift_entity::SecondaryMap::with_default(default))
    }

    /// The same as [`new`](Self::new), with entries for the first `len` handles.
    pub fn with_capacity(len: usize) -> Self
    where
        V: Default,
    {
        let mut map = Self::new();
        map.0.resize(len);
        map
    }

    #[cold]
    fn grow(&mut self, index: usize) {
        self.0.resize(index + 1 + (index / 8).max(7));
    }
}

impl<K: EntityRef, V: Clone + Default> Default for SecondaryMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: EntityRef, V: Clone> Deref for SecondaryMap<K, V> {
    type Target = cranelift_entity::SecondaryMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K: EntityRef, V: Clone> DerefMut for SecondaryMap<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<K: EntityRef, V: Clone> Index<K> for SecondaryMap<K, V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, key: K) -> &V {
        &self.0[key]
    }
}

impl<K: EntityRef, V: Clone> IndexMut<K> for SecondaryMap<K, V> {
    #[inline(always)]
    fn index_mut(&mut self, key: K) -> &mut V {
        if key.index() >= self.0.values().len() {
            self.grow(key.index());
        }
        &mut self.0[key]
    }
}

/// Declares a 32-bit handle whose `Option` is no larger.
#[macro_export]
macro_rules! handle {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident;) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(::std::num::NonZeroU32);

        impl $name {
            /// The handle of the table entry at `index`.
            #[inline]
            pub const fn from_index(index: usize) -> Self {
                Self(::std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }

            /// The position in its table.
            #[inline]
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl $crate::handle::EntityRef for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self::from_index(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.index()
            }
        }

        impl ::std::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                write!(f, "{}{}", stringify!($name), self.index())
            }
        }
    };
}

/// Declares an enum whose variants each have a number in binary formats and a name in text.
#[macro_export]
macro_rules! coded_enum {
    (
        $(#[$doc:meta])*
        $visibility:vis enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $code:literal $text:literal,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $name {
            $(#[doc = concat!("`", $text, "`.")] $(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// Every variant, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The number in binary formats.
            #[inline]
            pub const fn code(self) -> u32 {
                match self { $(Self::$variant => $code,)* }
            }

            /// The variant with this number.
            #[inline]
            pub const fn from_code(code: u64) -> Option<Self> {
                match code { $($code => Some(Self::$variant),)* _ => None }
            }

            /// The name in text.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }

            /// The variant with this name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($text => Some(Self::$variant),)* _ => None }
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

/// A set that remembers the order of insertion, which gives each member its handle.
pub(crate) type Interner<T> = indexmap::IndexSet<T, foldhash::fast::FixedState>;

/// A run of entries in a pool.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    /// The position of the first.
    pub start: u32,
    /// How many there are.
    pub len: u32,
}

impl Span {
    /// Adds `items` at the end of `pool`.
    pub fn append<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> Self {
        let start = pool.len() as u32;
        pool.extend_from_slice(items);
        Self { start, len: items.len() as u32 }
    }

    /// Where the entries are in the pool.
    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}
