//! What no text can say: the states that only a faulty pass leaves. Text cases are among `dxil-validate`'s tests.

use super::verify;
use crate::{
    AddressSpace, BinaryOp, Block, Body, Builder, Const, Cursor, Emit, FieldPath, Flags, Func, Function, Inst,
    InstData, Module, Op, Type, Value, Variable,
};

/// `x * 2` if a condition holds, or else `x`: a triangle of blocks with a phi.
struct Sample {
    module: Module,
    func: Func,
    blocks: [Block; 3],
    sum: Inst,
    phi: Inst,
}

fn sample() -> Sample {
    let mut module = Module::default();
    let signature = module.cx.types.function(Type::I32, &[Type::I32]);
    let func = module.cx.add_function(Function::new("sample", signature));
    let mut body = Body::new(&[Type::I32]);
    let (x, blocks) = (body.arg(0), [(); 3].map(|()| body.append_block()));
    let [entry, side, join] = blocks;
    Builder::at_end(&mut module.cx, &mut body, entry).cond_br(Const::TRUE.into(), side, join);
    let sum = body.insert(Cursor::End(side), InstData::new(Op::Binary(BinaryOp::Add), Type::I32), &[x, x]);
    body.append_jump(side, join);
    let edges = [x, entry.into(), sum.into(), side.into()];
    let phi = body.insert(Cursor::End(join), InstData::new(Op::Phi, Type::I32), &edges);
    Builder::at_end(&mut module.cx, &mut body, join).ret(Some(phi.into()));
    module.bodies.insert(func, body);
    Sample { module, func, blocks, sum, phi }
}

fn first_error(damage: impl FnOnce(&mut Sample)) -> String {
    let mut sample = sample();
    assert_eq!(verify(&sample.module), Ok(()));
    damage(&mut sample);
    verify(&sample.module).expect_err("the damage is found")[0].to_string()
}

#[test]
fn removed_things_cannot_be_used() {
    let error = first_error(|it| it.module.bodies[it.func].remove(it.sum));
    assert_eq!(error, "in @sample: phi: it uses a removed instruction");
    let error = first_error(|it| it.module.bodies[it.func].remove_block(it.blocks[1]));
    assert_eq!(error, "in @sample: br: it names a removed block");
    let error = first_error(|it| {
        let variable = it.module.cx.add_variable(Variable::new("gone", Type::I32, AddressSpace(0)));
        let address = it.module.cx.globals.variable_address(variable).into();
        it.module.bodies[it.func].rewrite(it.sum, InstData::new(Op::Load(Default::default()), Type::I32), &[address]);
        it.module.remove_symbols(&[variable], &[]);
    });
    assert_eq!(error, "in @sample: load: it uses a removed variable");
}

#[test]
fn edges_and_definitions_must_agree() {
    let error = first_error(|it| it.module.bodies[it.func].remove_incoming(it.blocks[2], it.blocks[0]));
    assert_eq!(error, "in @sample: phi: it must list each edge into its block once");
    let error = first_error(|it| it.module.bodies[it.func].replace(it.phi, it.sum.into()));
    assert_eq!(error, "in @sample: ret: an operand's definition does not dominate it");
    let error = first_error(|it| it.module.bodies[it.func].set_operand(it.phi, 0, it.sum.into()));
    assert_eq!(error, "in @sample: phi: a value's definition does not dominate its edge");
}

#[test]
fn constant_expressions_are_those_that_bitcode_has() {
    let error = first_error(|it| {
        let cx = &mut it.module.cx;
        let (ty, one) = (cx.types.array(Type::I32, 1), cx.u32(1));
        let array = cx.aggregate(ty, &[one]);
        let member = cx.const_expr(Type::I32, Op::ExtractValue(FieldPath::single(0)), Flags::empty(), &[array]);
        it.module.bodies[it.func].set_operand(it.sum, 0, member.into());
    });
    assert_eq!(error, "in @sample: add: bitcode has no constant expression of this kind");
}

#[test]
fn random_instructions_get_a_verdict() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut accepted = 0;
    for _ in 0..5000 {
        let Sample { mut module, func, blocks, sum, phi } = sample();
        let body = &mut module.bodies[func];
        let values: [Value; 6] =
            [body.arg(0), sum.into(), phi.into(), blocks[1].into(), blocks[2].into(), Const::TRUE.into()];
        let ops = [Op::Binary(BinaryOp::Mul), Op::Select, Op::Phi, Op::Gep, Op::Call(func), Op::Switch, Op::Ret];
        let data = InstData::new(ops[random.usize(..ops.len())], [Type::I32, Type::VOID][random.usize(..2)]);
        let operands: Vec<Value> = (0..random.usize(..5)).map(|_| values[random.usize(..values.len())]).collect();
        body.insert(Cursor::Before(sum), data, &operands);
        if verify(&module).is_ok() {
            assert!(data.ty == Type::I32 && !operands.contains(&sum.into()), "{data:?} {operands:?}");
            accepted += 1;
        }
    }
    assert!((1..100).contains(&accepted), "{accepted}");
}
