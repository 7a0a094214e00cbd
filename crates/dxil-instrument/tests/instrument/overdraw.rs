//! Pixel hits, cost and overdraw. `screen.yaml` draws the left half of 4x2 pixels twice and the right half once.

use dxil_instrument::{Export, Findings, Present, Report, Shortfall};
use dxil_shader::{Interpolation, Semantic};

use crate::support::{buffers, instrumented, load, passes, reports, reserved, run, validated, words};

const HITS: &str = "hlsl-dxil-add-pixel-hit-instrmentation";

fn hits(report: &Report) -> &[u32] {
    let Findings::Overdraw(counts) = &report.findings else { panic!("{report}") };
    &counts.hits
}

#[test]
fn overdraw_counts_discarded_pixels_too_and_leaves_the_picture() {
    for name in ["paint.dxil", "paint.half.dxil"] {
        let (vertex, (pixel, map)) = (load("screen.dxil"), instrumented(name, "overdraw,width=4,height=2"));
        let [report] = &reports("screen.yaml", &[&vertex, &pixel], &map)[..] else { panic!() };
        assert_eq!((hits(report), &report.shortfalls[..]), (&[2, 2, 1, 1, 2, 2, 1, 1][..], &[][..]));
        assert!(report.to_string().starts_with("8 of 4x2 pixels were shaded, 12 times in all: 1.50 times each.\n"));
        assert!(report.findings.export(Export::Png).unwrap().starts_with(b"\x89PNG"));

        let picture = run("screen.yaml", &[&vertex, &pixel], &mut buffers(&map));
        assert_eq!(picture[0].data, run("screen.yaml", &[&vertex, &load(name)], &mut [])[0].data);
    }
}

#[test]
fn a_small_or_truncated_buffer_is_reported_with_the_size_needed() {
    let (pixel, map) = instrumented("paint.dxil", "overdraw,width=3,height=1");
    let report = &reports("screen.yaml", &[&load("screen.dxil"), &pixel], &map)[0];
    assert_eq!(hits(report), [2, 2, 1]);
    assert_eq!(report.shortfalls, [Shortfall::Overflowed { needed: 40, options: "width=4,height=2".into() }]);

    let report = &map.decode(&[[1, 0, 0, 0, 7]]).unwrap()[0];
    assert_eq!(hits(report), [1]);
    assert!(matches!(report.shortfalls[..], [Shortfall::Truncated { size: 5, needed: 20, .. }]));
}

#[test]
fn d10_a_shader_with_branches_counts_and_no_pixel_reaches_the_costs() {
    let mut pixel = load("paint.dxil");
    passes(&mut pixel, &format!("{HITS},rt-width=4,num-pixels=5,add-pixel-cost=1")).unwrap();
    let mut extra = [(reserved(0), [vec![0; 40], vec![10, 0, 0, 0]].concat())];
    run("screen.yaml", &[&load("screen.dxil"), &validated(&pixel)], &mut extra);
    assert_eq!(words(&extra[0].1), [2, 2, 1, 0, 2, 20, 20, 10, 0, 20, 10]);
}

#[test]
fn d7_an_added_position_gets_a_free_row_and_a_mask() {
    let (shader, map) = instrumented("paint.dxil", "overdraw");
    let added = &shader.facts.entry_points[0].signatures.input[1];
    assert_eq!((added.semantic, added.start_row, added.usage_mask), (Semantic::Position, Some(1), 3));
    assert_eq!(added.interpolation, Interpolation::LinearNoPerspective);
    assert_eq!(shader.facts.view_id_state.unwrap()[0], 8);
    assert!(map.notes[0].contains("row 1"));

    let taken = format!("{HITS},rt-width=4,num-pixels=8,upstream-sv-position-row=0");
    let error = passes(&mut load("paint.dxil"), &taken).unwrap_err();
    assert_eq!(error.0, "there is no room for SV_Position in input row 0: CLIP is there");
}

#[test]
fn d9_bad_numbers_are_refused() {
    let error = |options: &str| passes(&mut load("paint.dxil"), &format!("{HITS}{options}")).unwrap_err().0;
    assert_eq!(error(""), "option `rt-width` takes 1 to 16384, and is required");
    assert_eq!(error(",rt-width=abc"), "option `rt-width` takes a whole number, not `abc`");
    assert_eq!(error(",rt-width=0x10,num-pixels=-1"), "option `num-pixels` takes 1 to 268435456, not -1");
}

#[test]
fn d14_another_stage_is_refused() {
    let error = |name| passes(&mut load(name), &format!("{HITS},rt-width=4,num-pixels=8")).unwrap_err().0;
    assert_eq!(error("screen.dxil"), "counting pixel hits is for ps shaders, and this is a vs shader");
    assert_eq!(error("rooted.dxil"), "counting pixel hits is for ps shaders, and this is a library");
}
