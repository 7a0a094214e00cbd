//! What a few passes need and a valid shader cannot have: expectations, a profile, or code that is never reached.

use dxil_analysis::Step;
use dxil_instrument::tool::Numbering;
use dxil_ir::graph::reverse_post_order;
use dxil_ir::{Builder, Const, Emit, Function, Inst, InstData, Module, Op, Type, Value};
use dxil_shader::Shader;

/// Gives `step` something to do, just before it runs.
pub fn provide(step: &Step, shader: &mut Shader) -> Step {
    let mut step = step.clone();
    match step.pass.name {
        "lower-expect" => expect_conditions(&mut shader.module),
        "unreachableblockelim" => add_unreachable_blocks(&mut shader.module),
        "dxil-rename-resources" => set(&mut step, "from-binding", ""),
        "sample-profile" => {
            set(&mut step, "counts", &made_up_counts(&shader.module));
            set(&mut step, "hints", "1");
        }
        _ => {}
    }
    step
}

fn set(step: &mut Step, name: &str, text: &str) {
    let option = step.pass.options.iter().find(|option| option.name == name).expect("the pass has it");
    step.options.set(option, text).expect("the value fits");
}

/// Takes away the weights that expectations leave, which are not valid.
pub(crate) fn strip_weights(Module { cx, bodies }: &mut Module) {
    let kind = cx.metadata.attachment_kind("prof");
    for (_, body) in bodies.iter_mut() {
        let is_weighed = |&inst: &Inst| cx.extras.attachment(body[inst].extras, kind).is_some();
        for branch in body.blocks().map(|block| body.terminator(block)).filter(is_weighed).collect::<Vec<_>>() {
            let extras = cx.extras.with_attachment(body[branch].extras, kind, None);
            body.set_data(branch, InstData { extras, ..body[branch] });
        }
    }
}

/// Gives each function's last join a way in from a block that nothing leads to, and that uses its values.
pub(crate) fn add_unreachable_blocks(Module { bodies, .. }: &mut Module) {
    for (_, body) in bodies.iter_mut() {
        let Some(join) = body.blocks().filter(|&block| body.phis(block).next().is_some()).last() else { continue };
        let block = body.append_block();
        body.append_jump(block, join);
        body.phis(join).collect::<Vec<_>>().into_iter().for_each(|phi| body.add_incoming(phi, phi.into(), block));
    }
}

fn expect_conditions(Module { cx, bodies }: &mut Module) {
    const NAME: &str = "llvm.expect.i1";
    for (_, body) in bodies.iter_mut() {
        for branch in body.all_insts().filter(|&inst| body[inst].op == Op::CondBr).collect::<Vec<_>>() {
            let signature = cx.types.function(Type::I1, &[Type::I1; 2]);
            let expect =
                cx.globals.function_named(NAME).unwrap_or_else(|| cx.add_function(Function::new(NAME, signature)));
            let arguments: [Value; 2] = [body.operands(branch)[0], Const::TRUE.into()];
            let condition = Builder::before(cx, body, branch).call(expect, &arguments);
            body.set_operand(branch, 0, condition);
        }
    }
}

/// A report of coverage in which every third block is seldom run.
fn made_up_counts(module: &Module) -> String {
    let (numbering, mut blocks) = (Numbering::of(module), Vec::new());
    for (func, body) in module.bodies.iter() {
        for (block, count) in reverse_post_order(body).into_iter().zip([1000, 10, 990].into_iter().cycle()) {
            let number = numbering.get(func, body.terminator(block)).unwrap_or_default();
            blocks.push(format!(r#"{{"site": {{"instruction": {number}}}, "count": {count}}}"#));
        }
    }
    format!(r#"[{{"kind": "coverage", "findings": {{"blocks": [{}]}}}}]"#, blocks.join(", "))
}
