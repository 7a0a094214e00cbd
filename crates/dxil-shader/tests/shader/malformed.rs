//! Metadata from other producers, from later versions, and from none.

use dxil_container::FourCC;
use dxil_ir::Module;
use dxil_ir::metadata::{MetaKind, Node};
use dxil_shader::{FlawKind, LoadError, ResourceClass, ResourceKind, Shader, Version};

use crate::{CONTAINERS, HIGH_LEVEL, assert_same, high_level_module, module};

const LISTING: &str = r#"
%struct.Pair = type { i32, i32 }

define void @main() {
  ret void
}

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.typeAnnotations = !{!3}
!dx.entryPoints = !{!4}

!0 = !{i32 1, i32 6}
!1 = !{!"cs", i32 6, i32 6}
!2 = !{null, !5, null, null}
!3 = !{i32 0, %struct.Pair undef, !8}
!4 = !{void ()* @main, !"main", null, !2, !10}
!5 = !{!6}
!6 = !{i32 0, %struct.Pair* undef, !"pairs", i32 0, i32 3, i32 1, i32 12, i1 false, i1 false, i1 false, !7}
!7 = !{i32 1, i32 8}
!8 = !{i32 8, !9, !9}
!9 = !{i32 6, !"half", i32 7, i32 4}
!10 = !{i32 4, !11, i32 11, !12}
!11 = !{i32 64, i32 1, i32 1}
!12 = !{i32 32}
"#;

fn edited(old: &str, new: &str) -> Module {
    assert!(LISTING.contains(old), "the listing lacks `{old}`");
    dxil_text::parse(&LISTING.replacen(old, new, 1)).unwrap()
}

fn load_error(old: &str, new: &str) -> LoadError {
    Shader::load(edited(old, new)).unwrap_err()
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let cases = [
        ("!dx.version = !{!0}", "", "!dx.version: every shader has this list, but the module lacks it"),
        ("!\"cs\", i32 6, i32 6", "!\"ms\", i32 6, i32 4", "!dx.shaderModel[0]: `ms_6_4` is no DXIL target profile"),
        ("!{!4}", "!{!4, !4}", "!dx.entryPoints: expected 1 entry point, found 2"),
        (
            "void ()* @main, !\"main\"",
            "i32 0, !\"main\"",
            "[0] > function: expected a function, found a constant of type i32",
        ),
        ("i32 1, i32 12,", "i32 1, !\"12\",", "[0] > resources > UAVs[0] > shape: expected an integer, found a string"),
        ("!{i32 1, i32 8}", "!{i32 1, null}", "UAVs[0] > properties > stride: expected an integer, found null"),
        ("!{i32 1, i32 8}", "!{i32 1}", "properties: its operands come in pairs, but the last lacks its partner"),
        ("i32 64, i32 1, i32 1", "i32 64", "properties > numthreads: expected 3 operands (x, y, z), found 1"),
        ("!9, !9}", "!9}", "!dx.typeAnnotations[0][2]: %struct.Pair has 2 fields, but 1 are annotated"),
        (
            "i32 7, i32 4}",
            "i32 11, !13}\n!13 = !{!9}",
            "bit-fields[0] > bit-fields: a bit-field cannot hold bit-fields",
        ),
    ];
    for (old, new, message) in cases {
        let error = load_error(old, new).to_string();
        assert!(error.ends_with(message), "`{error}` does not end with `{message}`");
    }
}

#[test]
fn integers_may_have_any_width() {
    let shader = Shader::load(edited("i32 12, i1 false", "i8 12, i32 0")).unwrap();
    assert_eq!(shader.facts.flaws, []);
    assert_same(&shader.into_module(), &edited("", ""));
}

#[test]
fn the_validator_version_is_optional() {
    assert_eq!(Shader::load(edited("!dx.valver = !{!0}", "")).unwrap().facts.validator, Version::new(1, 0));
}

#[test]
fn a_number_that_names_nothing_is_left_to_the_validator() {
    let facts = Shader::load(edited("i32 1, i32 12,", "i32 1, i32 99,")).unwrap().facts;
    assert_eq!(facts.resources[ResourceClass::Uav][0].properties.kind, ResourceKind::Invalid);
}

#[test]
fn what_is_unknown_is_carried() {
    let unknown = FlawKind::UnknownTag(77);
    let cases: [(_, _, &[_]); 5] = [
        ("!{i32 1, i32 8}", "!{i32 1, i32 8, i32 77, !11}", &[unknown]),
        ("i32 11, !12}", "i32 11, !12, i32 77, !\"later\"}", &[unknown]),
        ("!9, !9}", "!9, !9, !13}\n!13 = !{i32 77, i1 true}", &[unknown]),
        ("i32 7, i32 4}", "i32 7, i32 77}", &[]),
        ("!dx.version", "!dx.later = !{!11}\n!dx.version", &[]),
    ];
    for (old, new, flaws) in cases {
        let shader = Shader::load(edited(old, new)).unwrap();
        assert_eq!(shader.facts.flaws.iter().map(|flaw| flaw.kind).collect::<Vec<_>>(), flaws);
        assert_same(&shader.into_module(), &edited(old, new));
    }
}

#[test]
fn a_carried_tag_forgets_a_removed_variable() {
    let module = edited("!{i32 1, i32 8}", "!{i32 1, i32 8, i32 77, i32* @unused}\n@unused = internal global i32 0");
    let mut shader = Shader::load(module).unwrap();
    shader.strip_reflection();
    let written = dxil_bitcode::read(&shader.with_module(dxil_bitcode::write)).unwrap();
    assert_eq!(Shader::load(written).unwrap().facts.resources[ResourceClass::Uav][0].unknown, [(77, None)]);
}

#[test]
fn unknown_annotations_survive_adoption() {
    let reflection = edited("i32 7, i32 4}", "i32 77, !13}\n!13 = !{!\"later\", [2 x i8] c\"ab\", null}");
    let mut shader = Shader::load(edited("!dx.typeAnnotations = !{!3}", "")).unwrap();
    shader.adopt_reflection(Shader::load(reflection.clone()).unwrap()).unwrap();
    assert_same(&shader.into_module(), &reflection);
}

#[test]
fn flaws_of_form_are_noted() {
    let cases = [
        ("i32 11, !12}", "i32 11, !12, i32 11, !12}", FlawKind::WaveSizeTwice),
        ("i32 11, !12}", "i32 11, !11}", FlawKind::WaveSizeOperands),
        ("i32 11, !12}", "i32 23, !11}", FlawKind::WaveSizeRangeTooEarly),
        ("i32 6, i32 6", "i32 6, i32 8", FlawKind::WaveSizeOutsideItsModels),
        ("i32 11, !12}", "i32 24, i32 1024}", FlawKind::NeedsShaderModel(Version::new(6, 10))),
    ];
    for (old, new, kind) in cases {
        let flaws = Shader::load(edited(old, new)).unwrap().facts.flaws;
        assert_eq!(flaws.iter().map(|flaw| flaw.kind).collect::<Vec<_>>(), [kind]);
        assert!(flaws[0].place.starts_with("!dx.entryPoints[0] > properties > "));
    }
}

#[test]
fn shared_nodes_cannot_describe_a_vast_tree() {
    let (pairs, parts) = (", %struct.Pair undef, !8".repeat(3000), ", !14".repeat(3000));
    let listing = (LISTING.replace(", %struct.Pair undef, !8", &pairs))
        .replace("i32 7, i32 4}", &format!("i32 11, !13}}\n!13 = !{{!14{parts}}}\n!14 = !{{}}"));
    let error = Shader::load(dxil_text::parse(&listing).unwrap()).unwrap_err();
    assert_eq!(error.cause, format!("the metadata has over {} operands", dxil_ir::limits::FACT_OPERANDS));
}

/// Whatever loads is encoded as something that loads, and stays as it is from then on.
#[test]
fn scrambled_metadata_is_refused_or_settles() {
    let mut random = fastrand::Rng::with_seed(7);
    let (mut loaded, mut refused) = (0, 0);
    for original in CONTAINERS.map(|name| module(name, FourCC::STAT)).iter().chain(&HIGH_LEVEL.map(high_level_module)) {
        let metadata = &original.cx.metadata;
        let all: Vec<_> = metadata.all().collect();
        let tuples: Vec<_> = metadata.all().filter_map(|meta| Some((meta, metadata.as_tuple(meta)?))).collect();
        for _ in 0..500 {
            let (tuple, operands) = random.choice(&tuples).unwrap();
            let (mut operands, mut module) = (operands.to_vec(), original.clone());
            let (at, other) = (random.usize(..=operands.len()), random.choice(&all).copied());
            match random.u8(..4) {
                _ if at == operands.len() => operands.push(other),
                0 => _ = operands.remove(at),
                1 => operands[at] = None,
                _ => operands[at] = other,
            }
            module.cx.metadata.define(*tuple, MetaKind::Node(Node::tuple(&operands)));
            let Ok(shader) = Shader::load(module) else {
                refused += 1;
                continue;
            };
            loaded += 1;
            let once = Shader::load(shader.into_module()).unwrap();
            let twice = Shader::load(once.clone().into_module()).unwrap();
            assert_eq!(once.facts, twice.facts);
        }
    }
    assert!(loaded > 200 && refused > 200, "{loaded} loaded and {refused} were refused");
}
