//! Handles, and the dense tables that they index.

mod secondary_map;
mod span;

pub use cranelift_entity::{EntityRef, EntitySet, PrimaryMap};
pub use secondary_map::SecondaryMap;
pub use span::Span;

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

/// A set that remembers the order of insertion, which gives each member its handle.
pub(crate) type Interner<T> = indexmap::IndexSet<T, foldhash::fast::FixedState>;
