//! Input that is too deep or too large is refused, and a small file cannot ask for much.

use dxil::container::Sources;
use dxil::exec::pipeline::Pipeline;
use dxil::ir::{Module, Type, TypeKind, limits};
use dxil::shader::{Facts, Shader, Stage, Version};
use dxil::{DebugInput, Level, Log, Program};
use dxil_source::{Outline, Source};

const DEEP: usize = 100_000;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T, impl ToString>, cause: &str) {
    let message = outcome.err().expect("it is accepted").to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn vectors_have_a_limit() {
    assert_refused(dxil::text::parse("@v = external global <4097 x float>"), "at most 4096 elements");
    let mut module = Module::default();
    let vector = module.cx.types.intern(TypeKind::Vector { element: Type::F32, len: limits::VECTOR_LENGTH + 1 });
    let signature = module.cx.types.function(vector, &[]);
    module.cx.add_function(dxil::ir::Function::new("f", signature));
    assert_refused(dxil::bitcode::read(&dxil::bitcode::write(&module)), "the length of a vector");
}

#[test]
fn only_loops_inside_each_other_count_as_nested() {
    let verify = |count: usize, latch: fn(usize, usize) -> usize| {
        let heads = lines(count, |at| format!("b{at}: br label %b{}", at + 1));
        let latches = lines(count, |at| format!("x{at}: br i1 %c, label %b{}, label %x{}", latch(at, count), at + 1));
        let code = format!(
            "define void @f(i1 %c) {{ br label %b0\n{heads}b{count}: br label %x0\n{latches}x{count}: ret void }}"
        );
        dxil::ir::verify(&dxil::text::parse(&code).unwrap()).map_err(|errors| errors[0].to_string())
    };
    let (most, nested) = (limits::LOOP_NESTING as usize, |at, count| count - 1 - at);
    assert_eq!(verify(most, nested), Ok(()));
    assert_refused(verify(most + 1, nested), "nested more than 1024 levels deep");
    assert_eq!(verify(2 * most, |_, _| 0), Ok(()));
}

#[test]
fn an_expectation_is_followed_through_any_number_of_comparisons() {
    let chain = lines(DEEP, |at| format!("%v{} = icmp ne i1 %v{at}, false", at + 1));
    let module = dxil::text::parse(&format!(
        "declare i1 @llvm.expect.i1(i1, i1)
        define void @f(i1 %c) {{
          %v0 = call i1 @llvm.expect.i1(i1 %c, i1 true)
          {chain} br i1 %v{DEEP}, label %a, label %b
          a: ret void
          b: ret void
        }}"
    ));
    let mut program =
        Program::from(Shader { module: module.unwrap(), facts: Facts::new(Stage::Library, Version::new(6, 9)) });
    "lower-expect".parse::<dxil::Pipeline>().unwrap().run(&mut program, &mut Log::default()).unwrap();
    assert!(dxil::text::print(&program.shader().module).contains("branch_weights"));
}

#[test]
fn a_copy_ends_with_its_array_and_all_code_has_a_limit() {
    let listing = dxil::disassemble(include_bytes!("../../dxil/tests/fixtures/debug/loops.hl.bc"), None).unwrap();
    let lower = |length: u32, bytes: u32, times: usize| {
        let clears = lines(times, |_| {
            format!("call void @llvm.memset.p0i8.i32(i8* %bytes, i8 0, i32 {bytes}, i32 4, i1 false)")
        });
        let copy = format!(
            "%all = alloca [{length} x i32]
            %first = getelementptr [{length} x i32], [{length} x i32]* %all, i32 0, i32 0
            %bytes = bitcast i32* %first to i8*
            {clears} ret void"
        );
        let text = listing.replace("ret void", &copy) + "declare void @llvm.memset.p0i8.i32(i8*, i8, i32, i32, i1)";
        dxil::optimize(text.as_bytes(), &Level::O0.into())
    };
    lower(4, 16, 1).unwrap();
    assert_refused(lower(4, 1 << 30, 1), "more than the array has");
    assert_refused(lower(1 << 28, 1 << 30, 1), "more than the limit");
    assert_refused(lower(1 << 17, 1 << 19, 1000), "passes the limit of 2097152 instructions");
}

#[test]
fn a_few_packed_bytes_cannot_stand_for_vast_sources() {
    // The part's header, that of its one section, and that of 8 bytes that claim to unpack to 128 MiB.
    let part = [44, 1 << 16, 36, 0, 28, 1 << 16, 8, 1 << 27, 1, 0, 0].map(u32::to_le_bytes).concat();
    assert_refused(Sources::parse(&part), "the limit for 8 packed ones is 4194304");
}

#[test]
fn a_short_pipeline_file_cannot_take_all_memory() {
    let file = include_str!("../../dxil/tests/fixtures/debug/compute.yaml");
    let arrays = lines(5, |at| format!("  - {{ Name: B{at}, Format: Float32, FillSize: 4, ArraySize: 1000000 }}"));
    assert_refused(
        Pipeline::parse(&file.replacen("Buffers:", &format!("Buffers:\n{arrays}"), 1)),
        "more than 4194304 buffers",
    );

    let binding = |at| format!("      - {{ Name: Output, Kind: RWByteAddressBuffer, HeapIndex: {at} }}");
    let pipeline =
        Pipeline::parse(&(file.replace("FillSize: 32", "FillSize: 100000000") + &lines(200, binding))).unwrap();
    let shader =
        dxil::load(include_bytes!("../../dxil/tests/fixtures/debug/loops.o3.dxil"), DebugInput::Strip).unwrap();
    assert_refused(pipeline.run(&[shader.shader()], &Default::default()), "the limit is 16384 MiB");
}

#[test]
fn a_number_in_a_map_makes_no_lines() {
    let map = include_str!("../../dxil-instrument/tests/stored/v1.symbols.json");
    let mut map: serde_json::Value = serde_json::from_str(map).unwrap();
    let layout = &mut map["instruments"][0]["layout"];
    layout["symbols"].take();
    layout["sites"][1]["line"] = u32::MAX.into();
    let buffer = include_bytes!("../../dxil-instrument/tests/stored/v1.symbols.bin");
    let recording = dxil::debug_trace(&map.to_string(), buffer).unwrap();
    assert!((1..100).contains(&recording.program().files[0].lines.len()));
}

#[test]
fn hlsl_that_explodes_is_read_up_to_there() {
    let doubling = lines(60, |at| format!("#define A{} A{at} A{at}", at + 1));
    for rest in [
        format!("{doubling}void g() {{ A60; }}"),
        format!("#define F(a) a\nvoid g() {{ {}x{}; }}", "F(".repeat(DEEP), ")".repeat(DEEP)),
        format!("void g() {{ {}{}; }}", "x[f(".repeat(DEEP), ")]".repeat(DEEP)),
        "#include \"a.hlsl\"\n".repeat(2),
    ] {
        let outline = Outline::new(&[Source { name: "a.hlsl", text: &format!("void f() {{}}\n{rest}") }], &[]);
        assert_eq!(outline.functions[0].name, "f");
    }
}

#[test]
fn an_element_of_a_signature_has_few_rows() {
    let mut program = Program::load(include_bytes!("../../dxil-instrument/tests/shaders/paint.dxil")).unwrap();
    program.shader_mut().facts.entry_points[0].signatures.output[0].rows = u32::MAX;
    let module = program.into_shader().into_module();
    assert_refused(Shader::load(module), "rows: there are 4294967295, and the limit is 256");
}

#[test]
fn repeated_passes_do_not_grow_the_code_without_end() {
    let passes = "instrprof ".repeat(30).parse().unwrap();
    let shader = include_bytes!("../../dxil/tests/fixtures/debug/loops.o3.dxil");
    assert_refused(dxil::optimize(shader, &passes), "more than 256 times as large");
}

#[test]
fn a_trace_follows_inlined_calls_down_to_the_limit() {
    const LEVELS: usize = 1000;
    let listing = dxil::disassemble(include_bytes!("../../dxil/tests/fixtures/debug/calls.od.dxil"), None).unwrap();
    let [main, twice] = ["main", "twice"].map(|name| {
        let line = listing.lines().find(|line| line.contains(&format!("!DISubprogram(name: \"{name}\"")));
        line.unwrap().split_once(' ').unwrap().0
    });
    let call = |at| format!("!{} = !DILocation(line: 4, scope: {twice}, inlinedAt: !{})", 9001 + at, 9000 + at);
    let calls = format!("!9000 = !DILocation(line: 16, scope: {main})\n{}", lines(LEVELS, call));
    let frames = |count: usize, level: fn(usize) -> usize| {
        let code = lines(count, |at| format!("%deep{at} = add i32 {at}, 1, !dbg !{}", 9000 + level(at)));
        let text = listing.replace("ret void", &(code + "ret void")) + &calls;
        let map = dxil::instrument(text.as_bytes(), &"trace".parse().unwrap()).unwrap().map;
        serde_json::to_value(map).unwrap()["instruments"][0]["layout"]["symbols"]["frames"].as_array().unwrap().len()
    };
    let expected = frames(0, |at| at) + limits::TRACED_CALLS as usize;
    assert_eq!(frames(LEVELS, |at| at + 1), expected);
    assert_eq!(frames(LEVELS, |at| LEVELS - at), expected);
}
