//! Variety in how a finished shader's functions and variables are declared, which changes nothing that it computes.

use dxil_ir::{Align, Func, InstData, Linkage, Module, Op};

use crate::dice::Dice;

pub(super) fn vary(module: &mut Module, dice: &Dice, main: Func) {
    let helpers: Vec<Func> = module.bodies.iter().map(|(func, _)| func).filter(|&func| func != main).collect();
    for helper in helpers {
        match dice.below(8) {
            0 => module.cx.globals[helper].symbol.linkage = Linkage::External,
            1 => _ = duplicate(module, helper, Linkage::AvailableExternally),
            2 | 3 => {
                let (twin, body) = (duplicate(module, helper, Linkage::Internal), &mut module.bodies[main]);
                for call in
                    body.all_insts().filter(|&it| body[it].op == Op::Call(helper) && dice.one_in(2)).collect::<Vec<_>>()
                {
                    body.set_data(call, InstData { op: Op::Call(twin), ..body[call] });
                }
            }
            _ => {}
        }
    }
    for variable in module.cx.globals.variables().filter(|_| dice.one_in(8)).collect::<Vec<_>>() {
        module.cx.globals[variable].symbol.align = Align::from_bytes(16).expect("it is a power of two");
    }
}

fn duplicate(Module { cx, bodies }: &mut Module, original: Func, linkage: Linkage) -> Func {
    let twin = cx.add_function(cx.globals[original].clone());
    cx.globals[twin].symbol.linkage = linkage;
    bodies.insert(twin, bodies[original].clone());
    twin
}
