//! A brief run of what `cargo xtask fuzz` runs for long.

use dxil_analysis::{ControlDependence, Dominators, Loops, Session};
use dxil_generate::{Case, Coverage, Plan};

fn check(plan: Plan, seeds: std::ops::Range<u64>) {
    for seed in seeds {
        Case::new(seed, plan).check(&mut Coverage::default()).unwrap_or_else(|failure| panic!("{failure}"));
    }
}

#[test]
fn shaders_are_valid_and_well_defined() {
    for seed in 0..500 {
        assert_eq!(Case::new(seed, Plan::Single).check_shader(), Ok(()), "seed {seed}");
    }
}

#[test]
fn passes_keep_results() {
    check(Plan::Single, 0..500);
    check(Plan::Sequence, 500..2500);
    check(Plan::Pipeline, 2500..3000);
    // It renames more symbols than `metarenamer` has words.
    check(Plan::Sequence, 4207..4208);
}

#[test]
fn every_pass_is_seen_to_fire() {
    const ENOUGH: u64 = 3;
    let fires = |pass| {
        let mut coverage = Coverage::default();
        (0..2000).any(|seed| {
            Case::ending_with(seed, pass).check(&mut coverage).unwrap_or_else(|failure| panic!("{failure}"));
            coverage.of(pass).changes >= ENOUGH
        })
    };
    let idle: Vec<_> = Case::passes().filter(|&pass| !fires(pass)).map(|pass| pass.name).collect();
    assert!(idle.is_empty(), "{idle:?} hardly ever changed a shader");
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

#[test]
fn structured_code_is_properly_nested() {
    let pass = Case::passes().find(|pass| pass.name == "structurizecfg").unwrap();
    for seed in 0..500 {
        let mut shader = Case::new(seed, Plan::Single).shader;
        Session::default().run(&mut shader, &pass.into()).unwrap();
        for (_, body) in shader.module.bodies.iter() {
            let (dominators, joins) = (Dominators::new(body), Dominators::post(body));
            let loops = Loops::new(body, &dominators);
            let mut tests = Vec::new();
            for each in loops.all() {
                assert_eq!([loops.latches(body, each).count(), loops.exits(body, each).count()], [1, 1], "seed {seed}");
                tests.extend(loops.exits(body, each).map(|(test, _)| test));
            }
            // Each way of any other branch is the only way into all that it passes before the join.
            let decided = ControlDependence::new(body, &joins);
            for fork in body.blocks().filter(|block| !tests.contains(block)) {
                let is_in_an_arm = |&block: &_| {
                    let is_only_way =
                        |arm| body.predecessors(arm).all(|from| from == fork || dominators.dominates(arm, from));
                    body.successors(fork).any(|arm| is_only_way(arm) && dominators.dominates(arm, block))
                };
                assert!(decided.decided_by(fork).iter().all(is_in_an_arm), "seed {seed}");
            }
        }
    }
}
