//! The shapes of shader that break compilers, as HLSL of any size.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::cpu_time::Usage;
use crate::dxc;

const COMPUTE: &str = "cs_6_0";
const LIBRARY: &str = "lib_6_6";

/// A family of shaders around a compute shader `main`.
pub struct Shape {
    pub name: &'static str,
    /// What DXC compiles it for.
    profile: &'static str,
    /// A size at which starting the process no longer counts.
    pub size: usize,
    /// The declarations, and the statements of `main`, which turn `x` and `u` into results.
    parts: fn(usize) -> [String; 2],
}

impl Shape {
    /// Writes what DXC's front end makes of the shader to `high-level.bc` in `folder`.
    pub fn compile(&self, size: usize, folder: &Path) -> Result<()> {
        const ARGUMENTS: &str = "-Zi -Qembed_debug -fcgl shape.hlsl -Fo high-level.bc";
        std::fs::write(folder.join("shape.hlsl"), self.source(size))?;
        let mut dxc = Command::new(dxc::programs()?.canonicalize()?.join("dxc"));
        Usage::of(dxc.args(["-T", self.profile]).args(ARGUMENTS.split(' ')).current_dir(folder)).map(drop)
    }

    fn source(&self, size: usize) -> String {
        let [declarations, statements] = (self.parts)(size);
        format!(
            "RWStructuredBuffer<float> Out : register(u0);\nByteAddressBuffer In : register(t0);\n{declarations}\n\
             [shader(\"compute\")] [numthreads(64, 1, 1)] void main(uint id : SV_DispatchThreadID) {{\n\
             uint u = In.Load(id * 4); float x = Out[id];\n{statements}\nOut[id] = x + u;\n}}\n"
        )
    }
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn in_main(statements: String) -> [String; 2] {
    [String::new(), statements]
}

pub const SHAPES: &[Shape] = &[
    Shape {
        name: "straight line",
        profile: COMPUTE,
        size: 3000,
        parts: |n| in_main(lines(n, |i| format!("x = x * {i}.5 + sin(x); u = (u ^ (u >> 3)) + {i};"))),
    },
    Shape {
        name: "call chain",
        profile: COMPUTE,
        size: 100,
        parts: |n| {
            let step = |i| {
                format!("Big f{}(Big s) {{ s.rows[{}].x += s.total; s.total *= 1.5; return f{i}(s); }}", i + 1, i % 16)
            };
            let functions = "struct Big { float4 rows[16]; float total; };\nBig f0(Big s) { return s; }\n".to_owned()
                + &lines(n, step);
            [functions, format!("Big s = (Big)x; s = f{n}(s); x = s.rows[3].x + s.total;")]
        },
    },
    Shape {
        name: "many calls",
        profile: COMPUTE,
        size: 1000,
        parts: |n| {
            let function = "void mix(inout float a, inout uint b, uint k) { if (b & k) a = a * 3 + k; b = b * 5 + k; }";
            [function.to_owned(), lines(n, |i| format!("mix(x, u, {});", i + 1))]
        },
    },
    Shape {
        name: "large unroll",
        profile: COMPUTE,
        size: 200,
        parts: |n| {
            let round = lines(8, |j| format!("x = x * asfloat(In.Load(i * 32 + {})) + i;", j * 4));
            in_main(format!("[unroll] for (uint i = 0; i < {n}; i++) {{ {round} if (x > i) u += i; }}"))
        },
    },
    Shape {
        name: "nested unrolls",
        profile: COMPUTE,
        size: 10,
        parts: |n| {
            let inner = "[unroll] for (uint j = 0; j < 10; j++) [unroll] for (uint k = 0; k < 10; k++)";
            in_main(format!("[unroll] for (uint i = 0; i < {n}; i++) {inner} {{ if (u & (1u << k)) x = x * j + i; }}"))
        },
    },
    Shape {
        name: "many loops",
        profile: COMPUTE,
        size: 300,
        parts: |n| {
            in_main(lines(n, |i| format!("for (uint i{i} = 0; i{i} < (u & 7); i{i}++) x = x * 0.5 + i{i} * {i};")))
        },
    },
    Shape {
        name: "loops to reshape",
        profile: COMPUTE,
        size: 300,
        parts: |n| {
            let loops = [
                "for (uint i = 0; i < u; i++) { x = x * 0.5 + i; if (Mode & N) Out[i] = x; }",
                "for (uint i = 0; i < u; i++) { if (i < Mode + N) x += i; x = sin(x); }",
                "for (uint i = 0; i < u; i++) { A[i + 1] = A[i] * 3; B[i] = x + N; }",
                "for (uint i = 0; i < 64; i++) for (uint j = 0; j < 64; j++) B[64 * j + i] = x + N;",
                "uint n = 0; for (uint w = u + N; w != 0; n++) w &= w - 1; u += n;",
                "for (uint i = 0; i < u; i++) { if (x > i) continue; x += N; if (x < -1) break; Out[i] = x; }",
            ];
            let numbered = |i: usize| format!("{{ {} }}", loops[i % loops.len()].replace('N', &(i + 1).to_string()));
            ["uint Mode; groupshared float A[4096], B[4096];".to_owned(), lines(n, numbered) + "x += A[u] + B[u];"]
        },
    },
    Shape {
        name: "long loop",
        profile: COMPUTE,
        size: 500,
        parts: |n| {
            let step = |i| format!("x = x * 0.5 + {i}; if (x > u) {}; Out[i] = x;", ["break", "continue"][i % 2]);
            in_main(format!("for (uint i = 0; i < u; i++) {{ {} }}", lines(n, step)))
        },
    },
    Shape {
        name: "wide switch",
        profile: COMPUTE,
        size: 1500,
        parts: |n| {
            in_main(format!(
                "switch (u) {{ {} }}",
                lines(n, |i| format!("case {i}: x = sin(x + {i}); u ^= {i}; break;"))
            ))
        },
    },
    Shape {
        name: "inlined switch",
        profile: COMPUTE,
        size: 1000,
        parts: |n| {
            let cases = lines(n, |i| format!("case {i}: return sin(x + {i});"));
            let function = format!("float pick(uint u, float x) {{ switch (u) {{ {cases} }} return 0; }}");
            [function, "[unroll] for (uint i = 0; i < 2; i++) x = pick(u + i, x);".to_owned()]
        },
    },
    Shape {
        name: "chain of branches",
        profile: COMPUTE,
        size: 1500,
        parts: |n| in_main(lines(n, |i| format!("if (x > {i}) {{ Out[u + {i}] = x; u += 3; }} else x = x * 2 + {i};"))),
    },
    Shape {
        name: "nested branches",
        profile: COMPUTE,
        size: 200,
        parts: |n| {
            // Without braces, of which DXC takes only 256 levels.
            let test = |i| format!("if ((Out[u + {i}] = x = sin(x) + {i}) > u)");
            in_main(lines(n, test) + "x = 0;\n" + &lines(n, |i| format!("else Out[{i}] = ++u;")))
        },
    },
    Shape {
        name: "flags",
        profile: COMPUTE,
        size: 500,
        parts: |n| {
            let find = |i| format!("bool found = false; if (x > {i}) {{ Out[u] = x; found = true; }}");
            in_main(lines(n, |i| format!("{{ {} x = x * 0.5; if (found) Out[{i}] = ++u; }}", find(i))))
        },
    },
    Shape {
        name: "early returns",
        profile: COMPUTE,
        size: 1500,
        parts: |n| in_main(lines(n, |i| format!("x = x * 1.5 + {i}; if (u == {i}) {{ Out[{i}] = x; return; }}"))),
    },
    Shape {
        name: "nested returns",
        profile: COMPUTE,
        size: 500,
        parts: |n| in_main(lines(n, |i| format!("if (x > {i}) {{ if (u == {i}) return; Out[{i}] = x = sin(x); }}"))),
    },
    Shape {
        name: "resources",
        profile: COMPUTE,
        size: 1000,
        parts: |n| [lines(n, |i| format!("Buffer<float> B{i};")), lines(n, |i| format!("x += B{i}[u];"))],
    },
    Shape {
        name: "library resources",
        profile: LIBRARY,
        size: 500,
        parts: |n| [lines(n, |i| format!("Buffer<float> B{i};")), lines(n, |i| format!("x += B{i}[u];"))],
    },
    Shape {
        name: "heap resources",
        profile: LIBRARY,
        size: 500,
        parts: |n| {
            in_main(lines(n, |i| format!("{{ Buffer<float> b = ResourceDescriptorHeap[u + {i}]; x += b[id]; }}")))
        },
    },
    Shape {
        name: "entry points",
        profile: LIBRARY,
        size: 200,
        parts: |n| {
            let kernel = |i| format!("[numthreads(8, 1, 1)] void k{i}(uint id : SV_GroupIndex) {{ Out[id] *= {i}; }}");
            [lines(n, |i| format!("[shader(\"compute\")] {}", kernel(i))), String::new()]
        },
    },
    Shape {
        name: "exports",
        profile: LIBRARY,
        size: 300,
        parts: |n| {
            [lines(n, |i| format!("export float f{i}(float x, uint k) {{ return x * {i} + Out[k]; }}")), String::new()]
        },
    },
    Shape {
        name: "wide struct",
        profile: COMPUTE,
        size: 300,
        parts: |n| {
            let steps = lines(n, |i| format!("w.m{i} += x; x *= w.m{i};"));
            [
                format!("struct Wide {{ {} }};", lines(n, |i| format!("float m{i};"))),
                format!("Wide w = (Wide)x; {steps}"),
            ]
        },
    },
    Shape {
        name: "groupshared stores",
        profile: COMPUTE,
        size: 3000,
        parts: |n| {
            // Direct3D allows 32 KiB, so the later stores overwrite the earlier ones.
            let stores = lines(n, |i| format!("Shared[{}] = x + {i};", i % 8000));
            ["groupshared float Shared[8000];".to_owned(), stores + "GroupMemoryBarrierWithGroupSync(); x = Shared[u];"]
        },
    },
    Shape {
        name: "local arrays",
        profile: COMPUTE,
        size: 300,
        parts: |n| {
            let arrays = |i| format!("float a[3] = {{ x, x + 1, {i} }}, t[3] = {{ 1, 2, {i} }}; a[u & 1] = t[u];");
            in_main(lines(n, |i| format!("{{ {} if (x > {i}) Out[{i}] = a[u]; x += a[2]; }}", arrays(i))))
        },
    },
    Shape {
        name: "long lives",
        profile: COMPUTE,
        size: 500,
        parts: |n| {
            let define = lines(n, |i| format!("float v{i} = x + {i}; S{i} = u + {i}; if (u == {i}) Out[{i}] = x;"));
            [lines(n, |i| format!("static uint S{i};")), define + &lines(n, |i| format!("x += v{i} * S{i};"))]
        },
    },
    Shape {
        name: "variables",
        profile: COMPUTE,
        size: 1500,
        parts: |n| {
            let declare = |i| format!("float v{} = v{i} * 0.5 + {i}; if (u & {i}) v{} += x;", i + 1, i + 1);
            in_main(format!("float v0 = x;\n{}x = v{n};", lines(n, declare)))
        },
    },
];
