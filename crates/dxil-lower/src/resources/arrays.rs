//! The arrays around a resource or a member.

use dxil_ir::{Type, TypeKind, Types};
use smallvec::SmallVec;

/// The lengths of the arrays that `ty` nests, from the outside in.
pub(super) fn array_lengths(types: &Types, mut ty: Type) -> SmallVec<[u64; 2]> {
    let mut lengths = SmallVec::new();
    while let TypeKind::Array { element, len } = types[ty] {
        lengths.push(len);
        ty = element;
    }
    lengths
}

/// `ty` without the arrays around it.
pub(super) fn innermost(types: &Types, mut ty: Type) -> Type {
    while let TypeKind::Array { element, .. } = types[ty] {
        ty = element;
    }
    ty
}
