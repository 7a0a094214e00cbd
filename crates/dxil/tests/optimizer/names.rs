//! Every pass name that DXC declares behaves as its group says. `names.tsv` lists them, with their options.

use dxil::registry::{self, Error};
use dxil::{Log, Pipeline};

const SHADER: &[u8] = include_bytes!("../../../../examples/ui_sdf_text_ps.dxil");

/// The names of a group, each with its options or the reason for refusing it.
fn rows(group: &str) -> Vec<(&'static str, &'static str)> {
    let rest = include_str!("names.tsv").lines().filter_map(|row| row.strip_prefix(group)?.strip_prefix('\t'));
    let rows: Vec<_> = rest.map(|row| row.split_once('\t').unwrap_or((row, ""))).collect();
    assert!(!rows.is_empty(), "there is no group {group}");
    rows
}

/// Each name is in its group, and takes each of its options.
fn check_registered(group: &str) {
    let mut faults = Vec::new();
    for (name, options) in rows(group) {
        match registry::find(name) {
            Err(error) => faults.push(error.to_string()),
            Ok(pass) if pass.group.name() != group => faults.push(format!("`{name}` is in group {}", pass.group)),
            Ok(_) => {
                let steps = options.split_terminator(',').map(|option| registry::step(&format!("{name},{option}=1")));
                faults.extend(steps.filter_map(Result::err).map(|error| error.to_string()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// What a pass prints, if it leaves the container as it is.
fn report_of(name: &str) -> String {
    let (mut program, mut log) = (dxil::load(SHADER, Default::default()).unwrap(), Log::default());
    name.parse::<Pipeline>().unwrap().run(&mut program, &mut log).unwrap();
    assert!(!log.steps[0].changed && dxil::save(program, &Default::default()).unwrap().container == SHADER, "{name}");
    log.text
}

#[test]
fn core_and_optimizing_names_are_registered() {
    check_registered("core");
    check_registered("optimize");
}

#[test]
fn instrumenting_names_are_registered() {
    check_registered("instrument");
}

#[test]
fn lowering_names_are_registered() {
    check_registered("lower");
}

#[test]
fn catalogue_names_are_registered() {
    check_registered("catalogue");
}

#[test]
fn reports_print_and_change_nothing() {
    check_registered("report");
    for (name, _) in rows("report") {
        let report = report_of(name);
        assert!(report.ends_with('\n'), "{name}");
        assert_eq!(report.starts_with("digraph "), name.starts_with("dot-") || name.starts_with("view-"), "{name}");
        if let Some(picture) = name.strip_prefix("view-") {
            assert_eq!(report, report_of(&format!("dot-{picture}")));
        }
    }
}

#[test]
fn accepted_names_do_nothing() {
    check_registered("accepted");
    for (name, _) in rows("accepted") {
        assert_eq!(report_of(name), "", "{name}");
    }
}

#[test]
fn later_and_foreign_names_are_refused_with_their_reasons() {
    for group in ["later", "foreign"] {
        for (name, reason) in rows(group) {
            let Err(Error::Refused(refusal)) = registry::step(name) else { panic!("{name} is not refused") };
            let reason = if group == "later" { "not implemented" } else { reason };
            assert_eq!((refusal.group.name(), refusal.reason), (group, reason), "{name}");
        }
    }
    assert_eq!(registry::refusals().count(), rows("later").len() + rows("foreign").len());
}
