//! A compute shader built from nothing, signed, and run on the CPU. In HLSL it would be:
//!
//! ```hlsl
//! RWByteAddressBuffer squares : register(u0);
//! [numthreads(4, 1, 1)] void main(uint id : SV_DispatchThreadID) { squares.Store(4 * id, id * id); }
//! ```
//!
//! ```sh
//! cargo run -p dxil --example build_shader
//! ```

use dxil::prelude::*;

fn build() -> Shader {
    let mut shader = Shader::new(Stage::Compute, Version::new(6, 6));
    let squares = shader.add_raw_buffer("squares", ResourceClass::Uav, 0, 0);
    let main = shader.add_entry_point("main", |code, facts| {
        let (x, four, first_only) = (code.u32(0), code.u32(4), code.cx.scalar(Type::I8, 1).into());
        let id = code.dx(DxOp::ThreadId, Type::I32, &[x]);
        let store = [
            (Param::Handle, code.resource_handle(facts, &squares)),
            (Param::Index, code.binary(BinaryOp::Mul, id, four)),
            (Param::Value0, code.binary(BinaryOp::Mul, id, id)),
            (Param::Mask, first_only),
            (Param::Alignment, four),
        ];
        code.dx_named(DxOp::RawBufferStore, Type::I32, &store);
        code.ret(None);
    });
    main.threads = Some([4, 1, 1]);
    shader
}

const TEST: &str = "
Shaders: [{ Stage: Compute, Entry: main }]
Buffers:
  - { Name: Squares, Format: UInt32, FillSize: 16 }
  - { Name: Expected, Format: UInt32, Data: [0, 1, 4, 9] }
Results: [{ Result: Squared, Rule: BufferExact, Actual: Squares, Expected: Expected }]
DescriptorSets:
  - Resources: [{ Name: Squares, Kind: RWByteAddressBuffer, DirectXBinding: { Register: 0, Space: 0 } }]
";

fn main() -> dxil::Result<()> {
    let signed = dxil::save(build().into(), &Default::default())?.container;
    println!("{}", dxil::disassemble(&signed, None)?);

    let test = dxil::exec::pipeline::Pipeline::parse(TEST)?;
    let outcome = dxil::run(&test, &[signed], &Default::default())?;
    assert!(outcome.verdicts().map(|verdict| verdict.passed()).eq([true]));
    Ok(())
}

#[test]
fn it_squares() {
    main().unwrap();
}
