//! Tests of the machine and of `equiv`, on small compute shaders in IR text.

mod checks;
mod control;
mod equiv;
mod memory;
mod stages;

use dxil_exec::{BufferView, Descriptor, Error, Finding, Layout, Machine, Options, Resources, Slot};
use dxil_shader::{ResourceClass, Shader};

const DECLARATIONS: &str = r#"
%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%struct.Raw = type { i32 }
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.threadId.i32(i32, i32)
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8)
declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32)
declare void @dx.op.barrier(i32, i32)
declare float @dx.op.unary.f32(i32, float)
declare i32 @dx.op.waveAllOp(i32, i1)
declare i32 @dx.op.wavePrefixOp.i32(i32, i32, i8, i8)
declare i32 @dx.op.waveReadLaneAt.i32(i32, i32, i32)
@tile = external addrspace(3) global [256 x i32]

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 2}
!1 = !{!"cs", i32 6, i32 2}
!2 = !{!4, !6, null, null}
!3 = !{void ()* @main, !"main", null, !2, !8}
!4 = !{!5}
!5 = !{i32 0, %struct.Raw* undef, !"input", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!6 = !{!7}
!7 = !{i32 0, %struct.Raw* undef, !"output", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!8 = !{i32 4, !9}
"#;

/// Lines that stand for longer ones. A `$` is the rest of the line.
const SHORTHANDS: [(&str, &str); 6] = [
    (
        "put ",
        "call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %at, i32 undef, i32 $, i32 undef, i32 undef, i32 undef, i8 1)",
    ),
    (
        "putf ",
        "call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %out, i32 %at, i32 undef, float $, float undef, float undef, float undef, i8 1)",
    ),
    ("count ", "$ = call i32 @dx.op.waveAllOp(i32 135, i1 true)"),
    (
        "ticket ",
        "$ = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %out, i32 0, i32 4092, i32 undef, i32 undef, i32 1)",
    ),
    ("slot ", "$ = getelementptr [256 x i32], [256 x i32] addrspace(3)* @tile, i32 0, i32 $.index"),
    ("sync", "call void @dx.op.barrier(i32 80, i32 9)"),
];

/// The text of a compute shader. Its `code` follows `%id`, the handles `%in` and `%out`, the thread's byte offset `%at`,
/// and inputs of its own: the integer `%n` and the floats `%x`, `%y` and `%z`.
fn text(threads: u32, code: &str) -> String {
    let expand = |line: &str| {
        let long =
            SHORTHANDS.iter().find_map(|(short, long)| Some(long.replace('$', line.trim().strip_prefix(short)?)));
        long.unwrap_or_else(|| line.to_owned()) + "\n"
    };
    let code: String = code.lines().map(expand).collect();
    format!(
        "{DECLARATIONS}!9 = !{{i32 {threads}, i32 1, i32 1}}
        define void @main() {{
        entry:
          %in = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
          %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
          %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
          %at = shl i32 %id, 2
          %own = shl i32 %id, 4
          %integers = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %in, i32 %own, i32 undef)
          %floats = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %in, i32 %own, i32 undef)
          %n = extractvalue %dx.types.ResRet.i32 %integers, 0
          %x = extractvalue %dx.types.ResRet.f32 %floats, 1
          %y = extractvalue %dx.types.ResRet.f32 %floats, 2
          %z = extractvalue %dx.types.ResRet.f32 %floats, 3
          {code}
        }}"
    )
}

fn parse(text: &str) -> Shader {
    let module = dxil_text::parse(text).unwrap();
    dxil_ir::verify(&module).unwrap();
    Shader::load(module).unwrap()
}

fn shader(threads: u32, code: &str) -> Shader {
    parse(&text(threads, code))
}

/// The first word that each thread of the dispatch may have written, of 1,024 zeros; and the findings.
fn dispatch(shader: &Shader, groups: u32, options: Options) -> Result<(Vec<u32>, Vec<Finding>), Error> {
    let mut resources = Resources::default();
    let [_, output] = [ResourceClass::Srv, ResourceClass::Uav].map(|class| {
        let buffer = resources.add_buffer(vec![0; 4096]);
        resources.bind(
            Slot::Register { class, space: 0, register: 0 },
            Descriptor::Buffer(BufferView::new(buffer, Layout::Raw)),
        );
        buffer
    });
    let entry = &shader.facts.entry_points[0];
    let mut machine = Machine::new(shader, entry, &options)?;
    machine.dispatch(&mut resources, [groups, 1, 1])?;
    let words = resources[output].as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes));
    Ok((words.take((groups * entry.threads.unwrap()[0]) as usize).collect(), machine.findings().to_vec()))
}

/// What one group writes.
fn run(threads: u32, code: &str) -> Vec<u32> {
    dispatch(&shader(threads, code), 1, Options::default()).unwrap().0
}
