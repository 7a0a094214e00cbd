//! The stepping markers.

use dxil_exec::equiv::{Options, equiv};

use crate::support::{load, passes, text, validated};

const STOP: &str = "@dx.nothing.a, i32 0, i32 0)";

#[test]
fn d24_places_to_stop_survive_a_round_trip_in_their_own_variable() {
    let mut shader = load("locals.dxil");
    let stops = text(&shader).matches(STOP).count();
    passes(&mut shader, "dxil-reinsert-nops").unwrap();
    assert_eq!(
        (text(&shader).matches(STOP).count(), text(&shader).matches("call void @dx.noop()").count()),
        (0, stops)
    );
    passes(&mut shader, "dxil-finalize-preserves").unwrap();
    assert_eq!(text(&validated(&shader)), text(&validated(&load("locals.dxil"))));
}

#[test]
fn each_store_and_return_gets_a_place_to_stop() {
    let mut shader = load("nested.ll");
    passes(&mut shader, "dxil-insert-preserves dxil-preserves-to-select dxil-finalize-preserves").unwrap();
    assert_eq!(text(&shader).matches(STOP).count(), 6);
}

#[test]
fn preserved_values_are_selects_that_change_nothing() {
    let mut shader = load("locals.dxil");
    let stores = text(&shader).matches("\n  store ").count();
    passes(&mut shader, "dxil-insert-preserves,AllowPreserves=1").unwrap();
    assert_eq!(text(&shader).matches(" @dx.preserve.").count(), stores + 2, "a call each, and two declarations");
    passes(&mut shader, "dxil-preserves-to-select dxil-finalize-preserves").unwrap();
    assert_eq!(text(&shader).matches(" = select i1 ").count(), stores);
    let options = Options { trials: 2, exact: true, ..Options::default() };
    assert_eq!(equiv(&load("locals.dxil"), &validated(&shader), &options).unwrap().difference, None);
}
