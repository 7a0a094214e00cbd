//! The compiler switches that the front end passes on, in `dx.options`.

use dxil_ir::Context;

/// The list is there from the front end until lowering is complete.
pub(crate) const OPTIONS: &str = "dx.options";

bitflags::bitflags! {
    /// The first entry of the list.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Switches: u32 {
        /// `-Gis`.
        const IEEE_STRICT = 1 << 1;
        const ALL_RESOURCES_BOUND = 1 << 2;
        /// `-Od`.
        const NOT_OPTIMIZED = 1 << 3;
        const PACK_PREFIX_STABLE = 1 << 4;
        const PACK_OPTIMIZED = 1 << 5;
        /// Not `-enable-16bit-types`.
        const MIN_PRECISION = 1 << 6;
        const DX9_COMPATIBLE = 1 << 7;
        const FXC_COMPATIBLE = 1 << 8;
        const LEGACY_RESOURCE_RESERVATION = 1 << 9;
        const RESOURCES_MAY_ALIAS = 1 << 11;
    }
}

/// What `dx.options` says.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub switches: Switches,
    pub auto_binding_space: Option<u32>,
}

impl Options {
    pub fn of(cx: &Context) -> Self {
        let word = |position: usize| {
            let node = *cx.metadata.named(OPTIONS)?.get(position)?;
            Some(cx.meta_bits(cx.metadata.first_operand(node)?)? as u32)
        };
        Self {
            switches: Switches::from_bits_truncate(word(0).unwrap_or_default()),
            auto_binding_space: word(1).filter(|&space| space != u32::MAX),
        }
    }

    pub fn has(self, switch: Switches) -> bool {
        self.switches.contains(switch)
    }
}
