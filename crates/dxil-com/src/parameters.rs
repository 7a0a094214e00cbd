//! How objects and results are passed. Each of these is one pointer, which may be null.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

use crate::{Failure, IUnknown, Interface, Status};

/// An object that is lent to a method.
#[repr(transparent)]
pub struct In<'a, I>(Option<NonNull<c_void>>, PhantomData<&'a I>);

impl<I: Interface> In<'_, I> {
    /// No object.
    pub const NULL: Self = Self(None, PhantomData);

    /// The object.
    pub fn get(&self) -> Result<&I, Failure> {
        // SAFETY: an interface is one pointer that is not null, and a reference releases nothing.
        self.0.as_ref().map(|pointer| unsafe { &*ptr::from_ref(pointer).cast() }).ok_or(Failure::POINTER)
    }
}

impl<'a, I: Interface> From<&'a I> for In<'a, I> {
    fn from(object: &'a I) -> Self {
        Self(Some(object.as_unknown().0), PhantomData)
    }
}

/// Where a method puts a result. What is there before may be anything, and is never read or dropped.
#[repr(transparent)]
pub struct Out<'a, T>(Option<NonNull<T>>, PhantomData<&'a mut T>);

/// Where a method puts an object of the interface that another parameter names.
pub type AnyOut<'a> = Out<'a, Option<IUnknown>>;

impl<T> Out<'_, T> {
    /// Says that the result is not wanted.
    pub const NULL: Self = Self(None, PhantomData);

    /// Puts `value` there.
    pub fn set(self, value: T) -> Status {
        // SAFETY: the place comes from a reference, or from a caller that vouches for it.
        self.0.map(|place| unsafe { place.write(value) }).ok_or(Failure::POINTER)
    }
}

impl<T: Default> Out<'_, T> {
    /// Puts null or zero there, which is what COM asks a method to leave if it fails.
    #[must_use]
    pub fn cleared(self) -> Self {
        _ = Self(self.0, PhantomData).set(T::default());
        self
    }

    /// Clears it, and then puts there what `make` gives.
    pub fn fill(self, make: impl FnOnce() -> Result<T, Failure>) -> Status {
        self.0.ok_or(Failure::POINTER)?;
        self.cleared().set(make()?)
    }
}

impl<'a, T> From<&'a mut T> for Out<'a, T> {
    fn from(place: &'a mut T) -> Self {
        Self(Some(place.into()), PhantomData)
    }
}

/// The object that `call` puts in its argument.
pub fn receive<I>(call: impl FnOnce(Out<'_, Option<I>>) -> Status) -> Result<I, Failure> {
    let mut object = None;
    call((&mut object).into())?;
    object.ok_or(Failure::POINTER)
}
