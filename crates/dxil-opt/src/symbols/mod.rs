//! What a module says about its code: names, linkage and debug information.

mod debug_info;
mod linkage;
mod names;
mod resources;

pub(crate) use debug_info::{STRIP_DEAD_DEBUG_INFO, STRIP_DEBUG_DECLARE};
pub(crate) use linkage::{ELIMINATE_AVAILABLE_EXTERNALLY, INTERNALIZE};
pub(crate) use names::{INSTNAMER, METARENAMER, STRIP, STRIP_NONDEBUG};
pub(crate) use resources::RENAME_RESOURCES;

/// Whether a symbol means something by its name, to LLVM or to DXIL.
pub(crate) fn is_reserved(name: &str) -> bool {
    name.starts_with("llvm.") || name.contains("dx.")
}
