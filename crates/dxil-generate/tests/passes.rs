//! A brief run of what `cargo xtask fuzz` runs for long.

use dxil_generate::{Case, Coverage, Plan};

fn check(plan: Plan, seeds: std::ops::Range<u64>, coverage: &mut Coverage) {
    for seed in seeds {
        Case::new(seed, plan).check(coverage).unwrap_or_else(|failure| panic!("{failure}"));
    }
}

#[test]
fn shaders_are_valid_and_well_defined() {
    for seed in 0..500 {
        assert_eq!(Case::new(seed, Plan::Single).check_shader(), Ok(()), "seed {seed}");
    }
}

#[test]
fn every_pass_fires_and_keeps_results() {
    let mut coverage = Coverage::default();
    check(Plan::Single, 0..500, &mut coverage);
    check(Plan::Sequence, 500..2500, &mut coverage);
    check(Plan::Pipeline, 2500..3000, &mut coverage);
    let idle: Vec<_> =
        Case::passes().map(|pass| pass.name).filter(|name| !coverage.changes.contains_key(name)).collect();
    assert!(idle.is_empty(), "{idle:?} never changed a shader");
}

#[test]
fn a_pass_that_changes_results_is_blamed() {
    let harmful = *dxil_opt::PASSES.iter().find(|pass| pass.name == "hlsl-dxil-remove-discards").unwrap();
    let failure = (0..500).find_map(|seed| {
        let mut case = Case::new(seed, Plan::Pipeline);
        case.steps.insert(2, harmful.into());
        case.check(&mut Coverage::default()).err()
    });
    let failure = failure.expect("some shader discards a pixel");
    assert_eq!(failure.passes[2..], [harmful.name]);
    assert!(failure.before.contains("call void @dx.op.discard") && !failure.after.contains("call void @dx.op.discard"));
}
