//! A container's three modules follow from each other.

use dxil_container::FourCC;
use dxil_shader::{ForeignReflection, ResourceClass, Shader};

use crate::{CONTAINERS, assert_same, bitcode, module, shader};

fn with_reflection(name: &str, part: FourCC) -> Shader {
    let mut whole = shader(name, part);
    whole.adopt_reflection(shader(name, FourCC::STAT)).unwrap();
    whole
}

#[test]
fn stripping_gives_the_dxil_part() {
    for (name, part) in CONTAINERS.into_iter().flat_map(|name| [(name, FourCC::ILDB), (name, FourCC::DXIL)]) {
        let mut shader = with_reflection(name, part);
        shader.strip_debug_info();
        assert!(!shader.debug_info().is_present());
        shader.strip_reflection();
        let stripped = shader.into_module();
        assert_same(&stripped, &module(name, FourCC::DXIL));
        assert!(dxil_bitcode::write(&stripped) == bitcode(name, FourCC::DXIL), "{name} differs");
    }
}

#[test]
fn reflection_comes_out_again() {
    for name in CONTAINERS {
        for part in [FourCC::ILDB, FourCC::DXIL] {
            let reflection = with_reflection(name, part).reflection_module();
            assert_same(&reflection, &module(name, FourCC::STAT));
            assert!(dxil_bitcode::write(&reflection) == bitcode(name, FourCC::STAT), "{name} differs");
        }
    }
}

#[test]
fn adopting_leaves_the_debug_module_as_it_was() {
    for name in CONTAINERS {
        assert_same(&with_reflection(name, FourCC::ILDB).into_module(), &module(name, FourCC::ILDB));
    }
}

#[test]
fn another_shaders_reflection_is_refused() {
    let mut pixel = shader("pixel", FourCC::DXIL);
    let before = pixel.facts.clone();
    let result = pixel.adopt_reflection(shader("vectors", FourCC::STAT));
    assert_eq!(result, Err(ForeignReflection { class: ResourceClass::Srv }));
    assert_eq!(pixel.facts, before);
}

#[test]
fn only_unused_variables_and_debug_flags_go() {
    let listing = r#"
        @unused = internal global i32 0
        @pointee = internal global [2 x i32] zeroinitializer

        define void @main() {
          store i32 1, i32* getelementptr ([2 x i32], [2 x i32]* @pointee, i32 0, i32 1)
          ret void
        }

        !llvm.module.flags = !{!3, !4}
        !dx.version = !{!0}
        !dx.shaderModel = !{!1}
        !dx.entryPoints = !{!2}
        !0 = !{i32 1, i32 0}
        !1 = !{!"vs", i32 6, i32 0}
        !2 = !{void ()* @main, !"main", null, null, null}
        !3 = !{i32 2, !"Debug Info Version", i32 3}
        !4 = !{i32 1, !"wchar_size", i32 4}
    "#;
    let mut shader = Shader::load(dxil_text::parse(listing).unwrap()).unwrap();
    shader.strip_debug_info();
    shader.strip_reflection();
    let text = dxil_text::print(&shader.module);
    let kept = ["@unused", "@pointee =", "Debug Info Version", "wchar_size"].map(|word| text.contains(word));
    assert_eq!(kept, [false, true, false, true]);
}
