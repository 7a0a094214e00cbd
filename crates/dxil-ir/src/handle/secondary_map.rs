//! A side table over handles.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use cranelift_entity::EntityRef;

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
