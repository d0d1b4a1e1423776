//! What trees and spaces share: the seal that keeps other crates from implementing them, and
//! `Debug` for types that hold closures.

#[expect(unnameable_types, reason = "this is what seals a trait")]
pub trait Sealed {}

/// Seals these types, and gives each a `Debug` that asks nothing of the closures inside.
macro_rules! seal {
    ($($name:ident<$($parameter:ident),*>),*) => {$(
        impl<$($parameter),*> $crate::problem::sealed::Sealed for $name<$($parameter),*> {}

        impl<$($parameter),*> std::fmt::Debug for $name<$($parameter),*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

pub(crate) use seal;
