use dxil_container::{Container, Digest, FourCC, derive};
use dxil_shader::{EntryPoint, Facts, Interpolation, Semantic, Shader, SignatureElement, Stage, Version};

use super::*;

const DECLARATIONS: &str = r#"
%dx.types.Handle = type { i8* }
%Texture = type { float }
@textures = external constant [4 x %Texture]
declare i32 @dx.op.id.i32(i32, i32)
declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
declare float @dx.op.unary.f32(i32, float)
declare void @dx.op.barrier(i32, i32)
declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare %dx.types.Handle @dx.op.createHandleForLib.Texture(i32, %Texture)
define void @wait() {
  call void @dx.op.barrier(i32 80, i32 9)
  ret void
}
!0 = !{i32 1}
"#;

const THREAD: &str = "call i32 @dx.op.id.i32(i32 93, i32 0)";
const GROUP: &str = "call i32 @dx.op.id.i32(i32 94, i32 0)";
const FIRST_THREAD: &str = "call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %thread)";
const SMOOTH_INPUT: &str = "call i32 @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 0, i32 undef)";
const FLAT_INPUT: &str = "call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 undef)";
const BARRIER: &str = "call void @dx.op.barrier(i32 80, i32 9)";

fn warnings(shader: &Shader, container: Option<&[u8]>) -> Vec<Rule> {
    let mut findings = Findings::default();
    check(shader, &Needs::of(shader), container, &mut findings);
    findings.into_report(None, None).diagnostics.iter().map(|diagnostic| diagnostic.rule).collect()
}

/// The warnings of `%x = value; if (%x == 0) { guarded } after`.
fn of_code(stage: Stage, value: &str, guarded: &str, after: &str) -> Vec<Rule> {
    let module = dxil_text::parse(&format!(
        "{DECLARATIONS}
        define void @main() {{
          %thread = {THREAD}
          %position = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
          %pixel = fptoui float %position to i32
          %x = {value}
          %f = sitofp i32 %x to float
          %test = icmp eq i32 %x, 0
          br i1 %test, label %then, label %end
        then:
          {guarded}
          br label %end
        end:
          {after}
          ret void
        }}"
    ))
    .unwrap();
    let mut entry = EntryPoint::new("main", module.cx.globals.function_named("main"), stage);
    let input = |interpolation| SignatureElement { interpolation, ..SignatureElement::default() };
    entry.signatures.input = vec![input(Interpolation::Linear), input(Interpolation::Constant)];
    entry.signatures.input[0].semantic = Semantic::Position;
    let facts = Facts { entry_points: vec![entry], ..Facts::new(Stage::Library, Version::new(6, 6)) };
    warnings(&Shader { module, facts }, None)
}

#[test]
fn a_barrier_needs_the_whole_group() {
    let guarded = |value, code| of_code(Stage::Compute, value, code, "");
    assert_eq!(guarded(THREAD, BARRIER), [Rule::LintDivergentBarrier]);
    assert_eq!(guarded(FIRST_THREAD, BARRIER), [Rule::LintDivergentBarrier]);
    assert_eq!(guarded(THREAD, "call void @wait()"), [Rule::LintDivergentBarrier]);
    assert_eq!(guarded(GROUP, BARRIER), []);
    assert_eq!(guarded(THREAD, "call void @dx.op.barrier(i32 80, i32 2)"), []);
    assert_eq!(of_code(Stage::Compute, THREAD, "", BARRIER), []);
}

#[test]
fn divergence_passes_through_a_local_array() {
    let after = |value| {
        let store = "%local = alloca i32\n store i32 %x, i32* %local\n %y = load i32, i32* %local";
        let test = "%again = icmp eq i32 %y, 0\n br i1 %again, label %wait, label %done";
        of_code(Stage::Compute, value, "", &format!("{store}\n {test}\n wait:\n {BARRIER}\n br label %done\n done:"))
    };
    assert_eq!(after(THREAD), [Rule::LintDivergentBarrier]);
    assert_eq!(after(GROUP), []);
}

#[test]
fn a_derivative_needs_the_whole_quad() {
    let derivative = |of| format!("%d = call float @dx.op.unary.f32(i32 83, float {of})");
    assert_eq!(of_code(Stage::Pixel, SMOOTH_INPUT, &derivative("%f"), ""), [Rule::LintDivergentDerivative]);
    assert_eq!(of_code(Stage::Pixel, "and i32 %pixel, 3", &derivative("%f"), ""), [Rule::LintDivergentDerivative]);
    assert_eq!(of_code(Stage::Pixel, "lshr i32 %pixel, 1", &derivative("%f"), ""), []);
    assert_eq!(of_code(Stage::Pixel, FLAT_INPUT, &derivative("%f"), ""), []);
    assert_eq!(of_code(Stage::Pixel, SMOOTH_INPUT, &derivative("1.0"), ""), []);
    assert_eq!(of_code(Stage::Pixel, SMOOTH_INPUT, "", &derivative("%f")), []);
}

fn from_heap(is_marked: bool) -> String {
    format!("%h = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %x, i1 false, i1 {is_marked})")
}

#[test]
fn a_divergent_index_needs_its_mark() {
    let after = |value, code: &str| of_code(Stage::Compute, value, "", code);
    assert_eq!(after(THREAD, &from_heap(false)), [Rule::LintNonUniformIndex]);
    assert_eq!(after(THREAD, &from_heap(true)), []);
    assert_eq!(after(FIRST_THREAD, &from_heap(false)), []);
    let peeled = "%first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %x)\n %mine = icmp eq i32 %first, %x";
    let on = |targets| format!("{peeled}\n br i1 %mine, {targets}\nskip:\n ret void\nuse:\n {}", from_heap(false));
    assert_eq!(after(THREAD, &on("label %use, label %skip")), []);
    assert_eq!(after(THREAD, &on("label %skip, label %use")), [Rule::LintNonUniformIndex]);

    let from_array = |mark| {
        format!(
            "%p = getelementptr [4 x %Texture], [4 x %Texture]* @textures, i32 0, i32 %x{mark}
            %t = load %Texture, %Texture* %p
            %h = call %dx.types.Handle @dx.op.createHandleForLib.Texture(i32 160, %Texture %t)"
        )
    };
    assert_eq!(after(THREAD, &from_array("")), [Rule::LintNonUniformIndex]);
    assert_eq!(after(THREAD, &from_array(", !dx.nonuniform !0")), []);
}

#[test]
fn a_handle_stays_out_of_memory() {
    let store = "%slot = alloca %dx.types.Handle\n store %dx.types.Handle %h, %dx.types.Handle* %slot";
    assert_eq!(
        of_code(Stage::Compute, GROUP, "", &format!("{}\n {store}", from_heap(false))),
        [Rule::LintHandleInMemory]
    );
    assert_eq!(of_code(Stage::Compute, GROUP, "", &from_heap(false)), []);
}

const COMPILED: &[u8] = include_bytes!("../../../../examples/post_composite_ps.dxil");

fn compiled() -> Shader {
    Container::parse(COMPILED).unwrap().shader(FourCC::DXIL).unwrap()
}

#[test]
fn masks_and_tables_cover_the_code() {
    let mut shader = compiled();
    assert_eq!(warnings(&shader, None), []);
    shader.facts.entry_points[0].signatures.output[0].usage_mask = 0b0001;
    shader.facts.view_id_state.as_mut().unwrap()[2..].fill(0);
    assert_eq!(warnings(&shader, None), [Rule::LintUsageMask, Rule::LintViewIdState]);
    derive::update(&mut shader);
    assert_eq!(warnings(&shader, None), []);

    shader.facts.view_id_state.as_mut().unwrap()[2..].fill(0xf);
    assert_eq!(warnings(&shader, None), [], "to overstate is safe");
}

#[test]
fn a_hash_is_right_or_a_placeholder() {
    let with_digest = |digest| {
        let container = Container { digest, ..Container::parse(COMPILED).unwrap() };
        warnings(&compiled(), Some(&container.to_bytes().unwrap()))
    };
    assert_eq!(warnings(&compiled(), Some(COMPILED)), []);
    assert_eq!(with_digest(Digest::UNSIGNED), []);
    assert_eq!(with_digest(Digest([7; 16])), [Rule::LintContainerHash]);
}
