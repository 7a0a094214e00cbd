//! The macro that declares an interface.

/// Declares a pointer, a table and a trait, each of which extends its like of the base interface.
macro_rules! interfaces {
    ($(
        $(#[$doc:meta])*
        $name:ident, $table:ident, $methods:ident : $base:ident, $base_table:ident, $base_methods:ident = $id:literal {
            $(fn $method:ident($($parameter:ident: $ty:ty),* $(,)?) -> $result:ty;)*
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[repr(transparent)]
        pub struct $name($base);

        // SAFETY: it wraps its base, and only `request` makes one.
        unsafe impl Interface for $name {
            const ID: Guid = Guid::new($id);

            fn includes(id: &Guid) -> bool {
                *id == Self::ID || $base::includes(id)
            }
        }

        impl std::ops::Deref for $name {
            type Target = $base;

            fn deref(&self) -> &$base {
                &self.0
            }
        }

        #[allow(clippy::too_many_arguments, reason = "they are DXC's")]
        impl $name {$(
            #[doc = interfaces!(@about $method)]
            pub unsafe fn $method(&self, $($parameter: $ty),*) -> $result {
                let this = self.as_unknown().0;
                // SAFETY: the object has this table, and the caller vouches for the arguments.
                unsafe { (this.cast::<&$table>().read().$method)(this, $($parameter),*) }
            }
        )*}

        #[doc = concat!("What it takes to be an [`", stringify!($name), "`].")]
        #[allow(clippy::too_many_arguments, reason = "they are DXC's")]
        pub trait $methods: $base_methods {$(
            #[doc = interfaces!(@about $method)]
            unsafe fn $method(&self, $($parameter: $ty),*) -> $result;
        )*}

        #[doc = concat!("The methods of [`", stringify!($name), "`], in their order.")]
        #[repr(C)]
        pub struct $table {
            base: $base_table,
            $($method: unsafe extern "system" fn(This, $($ty),*) -> $result,)*
        }

        impl $table {
            /// The table for objects of `T`.
            pub const fn table<T: $methods>() -> Table {
                let methods: &'static Self = const { &Self::of::<T>() };
                Table { methods: std::ptr::from_ref(methods).cast(), includes: $name::includes }
            }

            const fn of<T: $methods>() -> Self {
                $(unsafe extern "system" fn $method<T: $methods>(this: This, $($parameter: $ty),*) -> $result {
                    // SAFETY: only objects of `T` have this table, and the caller vouches for the arguments.
                    unsafe { serve(this, |value: &T| <T as $methods>::$method(value, $($parameter),*)) }
                })*
                Self { base: $base_table::of::<T>(), $($method: $method::<T>,)* }
            }
        }
    )*};
    (@about $method:ident) => {
        concat!(
            "The interface's method `", stringify!($method), "`.\n\n",
            "# Safety\nRaw pointers have to be as `dxcapi.h` describes them."
        )
    };
}

pub(crate) use interfaces;
