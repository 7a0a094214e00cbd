//! Valid code that dxil-spirv, which Proton runs, cannot translate. `xtask conform spirv` runs the real thing.

use crate::support::{instrumented, load, passes, text};

#[test]
fn the_lanes_of_a_stored_vector_are_addressed_from_its_variable() {
    let mut shader = load("proton.dxil");
    passes(&mut shader, "dxil-annotate-with-virtual-regs").unwrap();
    let listing = text(&shader);
    assert!(!listing.contains("store <3 x float>") && !listing.contains("getelementptr <3 x float>"), "{listing}");
}

#[test]
fn a_tbuffer_is_checked_by_its_declared_size() {
    let (shader, map) = instrumented("proton.dxil", "bounds");
    assert!(map.to_json().contains("\"target\": \"Table\"") && !text(&shader).contains("getDimensions"));
}
