//! What a high-level value becomes.

use std::rc::Rc;

use dxil_ir::Value;
use smallvec::SmallVec;

use super::Place;

/// The scalars of a value.
pub(crate) type Components = SmallVec<[Value; 4]>;

/// What a high-level value has become.
#[derive(Clone, Debug)]
pub(crate) enum Lowered {
    /// Its scalars. A matrix has them by rows, but in memory order on its way from a load or to a store.
    Components(Components),
    /// A real vector.
    Native(Value),
    /// What a pointer points to.
    Place(Rc<Place>),
}

impl Lowered {
    /// The result of something that has none.
    pub const NOTHING: Self = Self::Components(Components::new_const());

    /// The values of the new code that it consists of.
    pub fn values(&self) -> &[Value] {
        match self {
            Self::Components(components) => components,
            Self::Native(vector) => std::slice::from_ref(vector),
            Self::Place(_) => &[],
        }
    }
}

impl From<Components> for Lowered {
    fn from(components: Components) -> Self {
        Self::Components(components)
    }
}

/// A scalar.
impl From<Value> for Lowered {
    fn from(scalar: Value) -> Self {
        Self::Components(Components::from_elem(scalar, 1))
    }
}

impl From<Place> for Lowered {
    fn from(place: Place) -> Self {
        Self::Place(Rc::new(place))
    }
}
