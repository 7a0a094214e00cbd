//! `IUnknown`, from both sides: a counted pointer to any object, and objects made of Rust values.
//!
//! A pointer to an interface points at a pointer to its table of methods. An object of ours has one such *facet* for
//! each of its tables, and each facet leads back to the object.

use std::ffi::{c_ulong, c_void};
use std::mem::{ManuallyDrop, transmute_copy};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicU32, Ordering};

use crate::{AnyOut, Failure, Guid, Status, receive};

/// The pointer that a method is called on.
pub(crate) type This = NonNull<c_void>;

/// A counted pointer to an object, through one of its interfaces.
///
/// # Safety
/// It has to be a transparent [`IUnknown`] whose object has the methods of [`ID`](Self::ID).
pub unsafe trait Interface: Clone {
    /// Its `IID`.
    const ID: Guid;

    /// Whether `id` is that of this interface, or of one that it extends.
    fn includes(id: &Guid) -> bool;

    /// The same pointer.
    fn as_unknown(&self) -> &IUnknown {
        // SAFETY: both are the same in memory.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    /// The object through another of its interfaces.
    fn cast<I: Interface>(&self) -> Result<I, Failure> {
        // SAFETY: `QueryInterface` gives the interface that it is asked for.
        unsafe { I::request(|id, out| (self.as_unknown().table().query_interface)(self.as_unknown().0, id, out)) }
    }

    /// The object that `call` gives when it is asked for this interface.
    ///
    /// # Safety
    /// It has to give no other.
    unsafe fn request(call: impl FnOnce(Option<&Guid>, AnyOut<'_>) -> Status) -> Result<Self, Failure> {
        let object = ManuallyDrop::new(receive(|out| call(Some(&Self::ID), out))?);
        // SAFETY: both are the same in memory, and the count moves along.
        Ok(unsafe { transmute_copy(&object) })
    }
}

/// A counted pointer to any object.
#[derive(Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct IUnknown(pub(crate) This);

// SAFETY: it is that very type.
unsafe impl Interface for IUnknown {
    const ID: Guid = Guid::new(0x00000000_0000_0000_c000_000000000046);

    fn includes(id: &Guid) -> bool {
        *id == Self::ID
    }
}

impl IUnknown {
    /// Makes an object of `value`, which lives until its last pointer is released.
    pub fn new<T: Class>(value: T) -> Self {
        let object = Box::into_raw(Box::new(Object { facets: Vec::new(), count: AtomicU32::new(1), value }));
        let facets = T::TABLES.iter().map(|table| Facet { methods: table.methods, object });
        // SAFETY: nothing else points to the object yet.
        unsafe {
            (*object).facets = facets.collect();
            Self(NonNull::from(&(&(*object).facets)[0]).cast())
        }
    }

    /// `QueryInterface`, for an interface that only the caller's caller knows.
    pub fn query(&self, id: Option<&Guid>, out: AnyOut<'_>) -> Status {
        // SAFETY: every object has this method.
        unsafe { (self.table().query_interface)(self.0, id, out) }
    }

    fn table(&self) -> &UnknownTable {
        // SAFETY: every table starts with this one.
        unsafe { self.0.cast::<&UnknownTable>().read() }
    }
}

impl Clone for IUnknown {
    fn clone(&self) -> Self {
        // SAFETY: this pointer keeps the object alive.
        unsafe { (self.table().add_ref)(self.0) };
        Self(self.0)
    }
}

impl Drop for IUnknown {
    fn drop(&mut self) {
        // SAFETY: this pointer was counted, and is not used again.
        unsafe { (self.table().release)(self.0) };
    }
}

/// A type whose values can be objects. Any thread may call and release them.
///
/// # Safety
/// Each of its tables has to be made for this very type.
pub unsafe trait Class: Send + Sync + 'static {
    /// A table for each interface that no other of its interfaces extends; at least one.
    const TABLES: &'static [Table];

    /// Whether this value has an interface that the tables have.
    fn offers(&self, _: &Guid) -> bool {
        true
    }
}

/// The methods of one interface, for one [`Class`].
#[derive(Clone, Copy)]
pub struct Table {
    pub(crate) methods: *const c_void,
    pub(crate) includes: fn(&Guid) -> bool,
}

struct Object<T> {
    facets: Vec<Facet<T>>,
    count: AtomicU32,
    value: T,
}

#[repr(C)]
struct Facet<T> {
    methods: *const c_void,
    object: *mut Object<T>,
}

/// The methods of [`IUnknown`], with which every table starts.
#[repr(C)]
pub struct UnknownTable {
    query_interface: unsafe extern "system" fn(This, Option<&Guid>, AnyOut<'_>) -> Status,
    add_ref: unsafe extern "system" fn(This) -> c_ulong,
    release: unsafe extern "system" fn(This) -> c_ulong,
}

impl UnknownTable {
    pub(crate) const fn of<T: Class>() -> Self {
        Self { query_interface: query_interface::<T>, add_ref: add_ref::<T>, release: release::<T> }
    }
}

/// # Safety
/// Here and below, `this` has to be a facet of a living object of `T`.
unsafe fn object<T>(this: This) -> *mut Object<T> {
    // SAFETY: the caller vouches for it.
    unsafe { this.cast::<Facet<T>>().as_ref().object }
}

unsafe extern "system" fn query_interface<T: Class>(this: This, id: Option<&Guid>, out: AnyOut<'_>) -> Status {
    // SAFETY: the caller holds a counted pointer.
    let Object { facets, count, value } = unsafe { &*object::<T>(this) };
    out.fill(|| {
        let id = id.ok_or(Failure::POINTER)?;
        let position = T::TABLES.iter().position(|table| (table.includes)(id) && value.offers(id));
        let facet = &facets[position.ok_or(Failure::NO_INTERFACE)?];
        count.fetch_add(1, Ordering::Relaxed);
        Ok(Some(IUnknown(NonNull::from(facet).cast())))
    })
}

unsafe extern "system" fn add_ref<T>(this: This) -> c_ulong {
    // SAFETY: the caller holds a counted pointer.
    c_ulong::from(unsafe { &(*object::<T>(this)).count }.fetch_add(1, Ordering::Relaxed) + 1)
}

unsafe extern "system" fn release<T>(this: This) -> c_ulong {
    // SAFETY: the caller gives up a counted pointer; after the last, nobody else can reach the object.
    unsafe {
        let object = object::<T>(this);
        let left = (*object).count.fetch_sub(1, Ordering::AcqRel) - 1;
        if left == 0 {
            _ = catch_unwind(AssertUnwindSafe(|| drop(Box::from_raw(object))));
        }
        c_ulong::from(left)
    }
}

/// Runs a method on the value behind `this`. A panic ends here, since the caller could not unwind.
pub(crate) unsafe fn serve<T, R: AfterPanic>(this: This, method: impl FnOnce(&T) -> R) -> R {
    // SAFETY: the caller holds a counted pointer.
    let value = unsafe { &(*object::<T>(this)).value };
    catch_unwind(AssertUnwindSafe(|| method(value))).unwrap_or_else(|_| R::after_panic())
}

/// What a method returns if it panics.
pub(crate) trait AfterPanic {
    fn after_panic() -> Self;
}

impl AfterPanic for Status {
    fn after_panic() -> Self {
        Err(Failure::INTERNAL_ERROR)
    }
}

macro_rules! zero_after_panic {
    ($($ty:ty),*) => {
        $(impl AfterPanic for $ty {
            fn after_panic() -> Self {
                Self::default()
            }
        })*
    };
}

zero_after_panic!((), usize, u32, crate::Bool, crate::OutputKind, *mut c_void, *const u8, *const crate::WideChar);

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{IDxcBlob, IDxcVersionInfo, Out, VersionInfoMethods, VersionInfoTable};

    struct Faulty(#[expect(dead_code, reason = "its count tells whether this was dropped")] Arc<()>);

    // SAFETY: the table is this type's.
    unsafe impl Class for Faulty {
        const TABLES: &'static [Table] = &[VersionInfoTable::table::<Self>()];
    }

    impl VersionInfoMethods for Faulty {
        unsafe fn get_version(&self, _: Out<u32>, _: Out<u32>) -> Status {
            panic!("a bug")
        }

        unsafe fn get_flags(&self, flags: Out<u32>) -> Status {
            flags.set(7)
        }
    }

    #[test]
    fn an_object_survives_a_panic_and_goes_with_its_last_pointer() {
        let (witness, mut flags) = (Arc::new(()), 0);
        let object: IDxcVersionInfo = IUnknown::new(Faulty(witness.clone())).cast().unwrap();
        // SAFETY: no parameter is a raw pointer.
        unsafe {
            assert_eq!(object.get_version(Out::NULL, Out::NULL), Err(Failure::INTERNAL_ERROR));
            assert_eq!(object.get_flags(Out::NULL), Err(Failure::POINTER));
            assert_eq!((object.clone().get_flags((&mut flags).into()), flags), (Ok(()), 7));
        }
        assert_eq!(object.cast::<IDxcBlob>(), Err(Failure::NO_INTERFACE));
        assert_eq!(Arc::strong_count(&witness), 2);
        drop(object);
        assert_eq!(Arc::strong_count(&witness), 1);
    }
}
