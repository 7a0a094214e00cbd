//! A pass of your own, followed by the built-in ones. It shows what a shader costs without its derivatives.
//!
//! ```sh
//! cargo run -p dxil --example own_pass -- examples/ui_sdf_text_ps.dxil flat.dxil
//! ```

use std::error::Error;
use std::{env, fs};

use dxil::prelude::*;

static FLATTEN: Pass = Pass::on_functions("flatten-derivatives", "Makes every derivative zero", flatten);

fn flatten(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>) {
    use DxOp::{DerivCoarseX, DerivCoarseY, DerivFineX, DerivFineY};

    for inst in body.all_insts().collect::<Vec<_>>() {
        if let Some(DxCall { op: DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY, .. }) =
            DxCall::of(cx, body, inst)
        {
            let zero = cx.zero(body[inst].ty);
            body.replace(inst, zero.into());
        }
    }
}

/// Flags, masks, reflection and debug information follow the code, and the result is validated and signed.
fn rewrite(compiled: &[u8]) -> dxil::Result<Vec<u8>> {
    dxil::optimize(compiled, &Pipeline::from(&FLATTEN).then(Level::O3))
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, output] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: own_pass IN OUT".into());
    };
    Ok(fs::write(output, rewrite(&fs::read(input)?)?)?)
}

#[test]
fn no_derivative_is_left() {
    let compiled = include_bytes!("../../../examples/ui_sdf_text_ps.dxil");
    let has_derivatives = |bytes: &[u8]| dxil::disassemble(bytes, None).unwrap().contains("; Deriv");
    assert!(has_derivatives(compiled) && !has_derivatives(&rewrite(compiled).unwrap()));
}
