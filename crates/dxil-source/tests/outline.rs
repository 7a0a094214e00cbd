//! What is read from HLSL as people write it.

use dxil_source::expression::{Expression, Scalar};
use dxil_source::{Departure, Function, Orientation, Outline, Root, Selector, Source, WriteKind, tokens};

fn outline(text: &str) -> Outline {
    Outline::new(&[Source { name: "main.hlsl", text }], &["LEVEL=2".to_owned()])
}

/// Each assignment as `LINE:NAME.path`, with `?` for a computed index.
fn writes(function: &Function) -> String {
    let all = function.statements.iter().flat_map(|it| it.writes.iter().map(move |write| (it.start.line, write)));
    let assignments = all.filter(|(_, write)| write.kind != WriteKind::Declaration).map(|(line, write)| {
        let root = match &write.access.root {
            Root::Local(local) => &function.locals[*local].name,
            Root::This => "this",
            Root::Global(name) => name,
        };
        let step = |selector: &Selector| match selector {
            Selector::Member(name) => format!(".{name}"),
            Selector::Index(index) => format!("[{index}]"),
            Selector::Computed => "[?]".to_owned(),
        };
        format!("{line}:{root}{}", write.access.path.iter().map(step).collect::<String>())
    });
    assignments.collect::<Vec<_>>().join(" ")
}

fn writes_of_last(text: &str) -> String {
    writes(outline(text).functions.last().unwrap())
}

#[test]
fn operators_declarators_and_names_that_are_keywords_elsewhere() {
    let text = "[numthreads(1, 1, 1)] void main(uint line : L) {\r\n vector<float, 2> a = 1, b[2], sample = 0;\r\n\
        b[1].x *= a[line++] <= 2;\r\n --line; }";
    assert_eq!(writes_of_last(text), "2:a 2:sample 3:b[1].x 3:line 4:line");
}

#[test]
fn calls_assign_their_outputs_objects_and_statics() {
    let text = "static int total;\n\
        struct S { int n; void bump() { n++; } void both() { bump(); total = 1; } int get() { return n; } };\n\
        template <typename T> void fill(T from, out T to) { to = from; }\n\
        void main() { S s; int a, b[2];\n s.get();\n s.both();\n fill<int>(a, b[a]);\n sincos(a, a, b[0]); }";
    assert_eq!(writes_of_last(text), "6:s 6:total 7:b[?] 8:a 8:b[0]");
}

#[test]
fn macros_and_conditions_are_followed() {
    let text = "#define SET(to, ...) (to).x = max(__VA_ARGS__)\n#define NAME(n) value##n\n#define ALIAS SET\n\
        void main() { float2 value1;\n#if LEVEL > 1 && !defined(OTHER)\n if (1) { ALIAS(NAME(1), 1, 2);\n\
        #elif 1\n if (2) { value1.y = 0;\n#endif\n } }";
    assert_eq!(writes_of_last(text), "6:value1.x");
}

#[test]
fn includes_name_files_and_line_directives_do_not() {
    let main = "#include \"../lib/a.hlsli\"\n#line 40 \"C:\\\\game\\\\made.usf\"\nvoid main() {\n  float x = ONE; }";
    let sources = [("src/main.hlsl", main), ("./other/a.hlsli", "?"), ("./lib/a.hlsli", "#pragma once\nvoid f() {}")];
    let Outline { files, functions, .. } = Outline::new(&sources.map(|(name, text)| Source { name, text }), &[]);
    let places: Vec<_> = functions.iter().map(|it| (&*files[it.position.file].name, it.position.line)).collect();
    assert_eq!(places, [("./lib/a.hlsli", 2), ("src/main.hlsl", 3)]);
    assert_eq!(files[0].line(4), "  float x = ONE; }");
}

#[test]
fn a_function_that_the_compiler_may_have_read_otherwise_is_left_out() {
    let text = "#if __DXC_VERSION_MINOR > 7\n#define SET(x) x = 1\n#endif\nvoid uses() { SET(a); }\n\
        void tests() {\n#ifdef SET\n#endif\n}\nvoid asks() {\n#if __has_include(<a.h>)\n#endif\n}\n\
        void sure() {\n#if defined(__DXC_VERSION_MAJOR) && !defined(__GUARD_H__)\n b = 1;\n#endif\n}";
    let Outline { functions, is_doubtful, .. } = outline(text);
    assert_eq!(functions.iter().map(|it| (&*it.name, writes(it))).collect::<Vec<_>>(), [("sure", "15:b".to_owned())]);
    assert!(is_doubtful && !outline("#ifndef __GUARD_H__\n#endif").is_doubtful);
}

#[test]
fn a_global_is_that_of_the_nearest_namespace() {
    let text = "static int g, h; void set(out int x) { x = 1; } namespace C { static int g; }\n\
        namespace A { static int g; void f(int g2) { g = h = 1;\n ++C::g;\n set(C::g); } }";
    assert_eq!(writes_of_last(text), "2:A::g 2:h 3:C::g 4:C::g");
}

#[test]
fn orientation_comes_from_the_declaration_then_its_alias_then_the_pragma() {
    let text = "static float2x2 a; typedef row_major float2x2 Rows;\n#pragma pack_matrix(column_major)\n\
        static Rows b; static float2x2 c = { 1, 2, 3, 4 }; static row_major float2x2 d;";
    let (globals, rows) = (outline(text).globals, Some(Orientation::RowMajor));
    assert_eq!(["a", "b", "c", "d"].map(|name| globals[name]), [None, rows, Some(Orientation::ColumnMajor), rows]);
}

#[test]
fn a_passage_tells_what_ran_from_what_may_have() {
    let text = "void main() {\n a = 1;\n if (a)\n b = 2;\n else\n c = 3;\n while (d) {\n if (e)\n break;\n f = 4;\n }\n g = 5; }";
    let function = &outline(text).functions[0];
    let at = |line| function.statements.iter().position(|it| it.start.line == line).unwrap();
    let way = |from, has_branched, to, branches: &[u32]| {
        let branches: Vec<_> = branches.iter().map(|&line| at(line)).collect();
        let passage =
            function.passage(Departure { statement: at(from), has_branched, is_optimized: true }, at(to), &branches)?;
        let assigning = passage.passed[1..].iter().filter(|it| !function.statements[it.statement].writes.is_empty());
        let lines = assigning.map(|it| {
            format!("{}{}", function.statements[it.statement].start.line, if it.is_certain { "" } else { "?" })
        });
        Some(lines.chain(passage.is_speculative.then(|| "speculative".to_owned())).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(way(1, false, 7, &[7]).unwrap(), "2 4? 6?");
    assert_eq!(way(2, false, 6, &[7]).unwrap(), "speculative");
    assert_eq!(way(3, true, 6, &[3, 7]).unwrap(), "");
    assert_eq!(way(8, true, 7, &[7, 8]).unwrap(), "10");
    assert_eq!(way(7, true, 12, &[7]).unwrap(), "");
    assert_eq!(way(10, false, 12, &[]).unwrap(), "10? 10?");
    assert_eq!(way(12, false, 2, &[7]), None);
}

#[test]
fn expressions_follow_c() {
    let read = |name: &str, path: &[Selector]| match (name, path) {
        ("v", [Selector::Index(2)]) => Ok(Scalar::Float(0.1f32.into())),
        _ => Err(format!("no {name}")),
    };
    let value = |text| {
        Expression::parse(text).and_then(|it| it.evaluate(&read)).map_or_else(|error| error, |it| it.to_string())
    };
    for (text, expected) in [
        ("1 + 2 * 3 << 1 | 0x1", "15"),
        ("7 / 2 - 1 - abs(-1.5f)", "0.5"),
        ("v[1 + 1] == 0.1 ? 010 : other", "8"),
        ("false && other", "0"),
        ("true && other", "no other"),
        ("1 % 0", "division by zero"),
        ("1 << 100 >> 99", "2"),
        ("-1 >> 200", "-1"),
        ("1 << 200", "the result does not fit in 128 bits"),
        ("(1 << 126) * 2", "the result does not fit in 128 bits"),
        ("A::g", "no A::g"),
        ("(1", "the expression ends too soon"),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
    assert!(Expression::parse(&"(".repeat(100_000)).unwrap_err().contains("operands"));
}

/// A map can be edited, so the text need not be one that compiles.
#[test]
fn any_text_gives_an_outline_whose_statements_are_its_own() {
    let text = "#define M(a, b) a##b M(b, a)\n#line 7\nstruct S : B { float2 operator()(int i) { return M(x, y); } };\n\
        namespace n { int f(inout S s[2]) : X { for (int i = 0; ; i++) switch (i) { case 1: do { s[i].g(++i); continue; } \
        while (0); default: if (i) break; else return 'é'; } } }";
    let pieces: Vec<_> =
        tokens(text).map(|it| format!("{}{} ", if it.starts_line { "\n" } else { "" }, it.text)).collect();
    let check = |text: String| {
        for function in outline(&text).functions {
            let count = function.statements.len();
            for (statement, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
                let passage =
                    function.passage(Departure { statement, has_branched: false, is_optimized: true }, to, &[]);
                assert!(passage.iter().flat_map(|it| &it.passed).all(|it| it.statement < count), "{text}");
            }
        }
    };
    for cut in 0..pieces.len() {
        check(pieces[..cut].concat());
        check(pieces[..cut].concat() + &pieces[cut + 1..].concat());
    }
    check("void f() ".to_owned() + &"{".repeat(5000));
}

#[test]
fn only_the_operator_that_binds_least_gives_a_result() {
    let results = |code: &str| {
        let text = format!("void f() {{ {code}; }}");
        let outline = outline(&text);
        let statement = &outline.functions[0].statements[1];
        let own = tokens(&text).filter(|it| outline.functions[0].statement_at(it.position) == Some(1));
        own.filter(|it| !statement.is_operand(it.position)).map(|it| it.text.into_owned()).collect::<String>()
    };
    assert_eq!(results("u = b[0] + 256"), "u=+;");
    assert_eq!(results("u = a * -b - c * d"), "u=-;");
    assert_eq!(results("u = f(a, b[i + 1], (c | 1) & 2)"), "u=f(a,b[+],&);");
    assert_eq!(results("u ^= u >> 16"), "^=;");
}
