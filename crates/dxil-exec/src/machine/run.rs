//! The interpreter's loop: control flow and arithmetic. Other steps are in the files for their subjects.

use dxil_ir::{BinaryOp, Scalar};
use dxil_shader::{DxOp, Shader, arithmetic};
use multiversion::multiversion;

use super::State;
use super::variation::Choice;
use super::wave::{LaneMask, Plane, Wave, lanes, lanes_with};
use crate::code::{Action, Code, Freedom, Function, ROW, Register};
use crate::{Error, Fault, Host, Origin, Resources, Site};

/// All that a step may touch, besides its wave.
pub(super) struct Run<'a> {
    pub shader: &'a Shader,
    pub code: &'a Code,
    pub resources: &'a mut Resources,
    pub host: &'a mut dyn Host,
    pub state: &'a mut State,
    /// The position of the current step.
    pub pc: usize,
}

/// The most arguments that a [`Function`] takes, and its result.
const MOST_ARGUMENTS: usize = 9;

impl Run<'_> {
    /// Runs a wave until it ends or reaches a barrier.
    pub fn resume(&mut self, wave: &mut Wave) -> Result<(), Error> {
        let code = self.code;
        let mut next = wave.pc;
        while let Some(mut pc) = next {
            next = loop {
                let step = &code.steps[pc];
                pc += 1;
                match step.action {
                    Action::Kernel(kernel) => {
                        kernel(&mut wave.planes, &code.operands[step.operands()]);
                        continue;
                    }
                    Action::Enter(block) => {
                        self.enter(wave, block as usize, pc - 1)?;
                        continue;
                    }
                    Action::Jump(target) => break self.jump(wave, target),
                    _ => self.pc = pc - 1,
                }
                let (results, args) = step.split(&code.operands);
                match step.action {
                    Action::Branch(targets) => break self.branch(wave, args[0], targets),
                    Action::Switch(table) => break self.switch(wave, args, &code.switches[table as usize]),
                    Action::Move => copy(wave, results, args),
                    Action::Load(pointee) => {
                        self.load(wave, pointee, results[0], args);
                        self.spoil(wave, pointee.ty, results);
                    }
                    Action::Store(pointee) => self.store(wave, pointee, args),
                    Action::Barrier(_) => {
                        wave.pc = Some(pc);
                        return Ok(());
                    }
                    Action::Meet => {
                        wave.park(pc as u32, wave.active());
                        break wave.switch();
                    }
                    Action::Part => {
                        wave.part(pc as u32);
                        break wave.switch();
                    }
                    Action::End => break wave.switch(),
                    Action::Wave(op, ty, with_helpers) => {
                        self.wave_operation(wave, op, ty, with_helpers, results, args)
                    }
                    _ => {
                        for plane in wave.planes.iter_mut().filter(|plane| plane.active != 0) {
                            self.step(plane, &step.action, results, args)?;
                        }
                        match step.action {
                            Action::Quad(DxOp::Discard, _) => wave.drop_ended_lanes(),
                            Action::BufferLoad(element) | Action::TextureLoad(element) => {
                                self.spoil(wave, element.ty, results)
                            }
                            _ => {}
                        }
                    }
                }
            };
        }
        wave.pc = None;
        Ok(())
    }

    #[inline(always)]
    fn enter(&mut self, wave: &Wave, block: usize, pc: usize) -> Result<(), Error> {
        self.state.visits[block] += u64::from(wave.active_count);
        let fuel = self.state.fuel.checked_sub(self.code.blocks[block].instructions.into());
        self.state.fuel = fuel.ok_or_else(|| Error::Budget { budget: self.state.budget, site: self.site(pc) })?;
        Ok(())
    }

    #[inline(always)]
    fn jump(&self, wave: &mut Wave, target: u32) -> Option<usize> {
        let active = wave.active();
        // A quad whose lanes have all discarded leaves nobody to go on.
        if active != 0 && (self.code.mode.serial || wave.is_clear_to(target)) {
            return Some(target as usize);
        }
        wave.park(target, active);
        wave.switch()
    }

    #[inline(never)]
    fn branch(&self, wave: &mut Wave, condition: Register, [if_true, if_false]: [u32; 2]) -> Option<usize> {
        let refusing = refusing(wave, condition);
        let taking = wave.active() & !refusing;
        if taking == 0 || refusing == 0 {
            return self.jump(wave, if taking == 0 { if_false } else { if_true });
        }
        let ((near, first), (far, second)) = if if_true < if_false {
            ((if_true, taking), (if_false, refusing))
        } else {
            ((if_false, refusing), (if_true, taking))
        };
        wave.park(far, second);
        wave.activate(first);
        self.jump(wave, near)
    }

    fn switch(&self, wave: &mut Wave, args: &[Register], targets: &[u32]) -> Option<usize> {
        let (&selector, cases) = args.split_first().expect("a switch has a selector");
        for index in 0..wave.planes.len() {
            for lane in lanes(wave.planes[index].active) {
                let registers = &wave.planes[index].registers;
                let case = cases.iter().position(|&case| registers.get(case, lane) == registers.get(selector, lane));
                let target = targets[case.map_or(0, |case| case + 1)];
                if self.code.mode.serial {
                    return Some(target as usize);
                }
                wave.park(target, 1 << (index * ROW + lane));
            }
        }
        wave.switch()
    }

    /// A step that stays within one plane.
    #[inline(never)]
    fn step(
        &mut self,
        plane: &mut Plane,
        action: &Action,
        results: &[Register],
        args: &[Register],
    ) -> Result<(), Error> {
        let active = plane.active;
        match *action {
            Action::Compute(function) => compute(plane, function, results[0], args),
            Action::ComputeStruct(op, ty) => {
                each_lane(plane, results, args, |args| arithmetic::evaluate_struct(op, ty, args).unwrap_or_default());
            }
            Action::Vary(function, freedom) => {
                vary(plane, self.state.variation.at(self.pc), function, freedom, results, args)
            }
            Action::CheckNan(ty) => {
                let is_nan = |&lane: &usize| arithmetic::is_nan(ty, plane.registers.get(args[0], lane));
                if let Some(lane) = lanes(plane.writers()).find(is_nan) {
                    self.report(Fault::Nan, plane.thread(lane), |_| "computes a NaN".to_owned());
                }
            }

            Action::Atomic(op, ty) => self.atomic(plane, op, ty, results[0], args),
            Action::Fence(fences) => self.fence(plane, fences),
            Action::Forget => self.forget(plane, args[0]),

            Action::Handle(lookup) => self.handle(plane, self.code.lookups[lookup as usize], results[0], args[0]),
            Action::BufferLoad(element) => self.buffer_load(plane, element, results, args),
            Action::BufferStore(element) => self.buffer_store(plane, element, args),
            Action::TextureLoad(element) => self.texture_load(plane, element, results, args),
            Action::TextureStore(element) => self.texture_store(plane, element, args),
            Action::ResourceAtomic(op, ty) => self.resource_atomic(plane, op, ty, results[0], args),
            Action::BufferStatus => self.buffer_status(plane, results[0], args),
            Action::Counter => self.update_counter(plane, results[0], args),
            Action::Dimensions => self.dimensions(plane, results, args),
            Action::SamplePosition => self.sample_position(plane, results, args),
            Action::Sample(sampling) => self.sample(plane, sampling, results, args),

            Action::ThreadInGroup(axis) => {
                let ids =
                    self.state.thread_ids[usize::from(axis)].get(plane.first_thread as usize..).unwrap_or_default();
                plane.registers.fill(results[0], active, |lane| ids.get(lane).copied().unwrap_or(0).into());
            }
            Action::GroupId(axis) => {
                plane.registers.splat(results[0], active, self.state.group_id[usize::from(axis)].into())
            }
            Action::GroupSize(axis) => {
                let size = self.state.arrangement.group.unwrap_or([1; 3]);
                plane.registers.splat(results[0], active, size[usize::from(axis)].into());
            }
            Action::Quad(op, ty) => self.quad_operation(plane, op, ty, results[0], args),
            Action::Signature(op, ty) => self.signature(plane, op, ty, results[0], args),
            Action::RayQuery(op) => self.ray_query(plane, op, results.first().copied().unwrap_or_default(), args),
            Action::Host(call) => self.call_host(plane, &self.code.calls[call as usize], results, args)?,
            _ => unreachable!("`resume` runs the steps that concern the whole wave"),
        }
        Ok(())
    }

    #[cold]
    pub fn site(&self, pc: usize) -> Site {
        let (func, inst) = self.code.origins[pc];
        Site::new(&self.shader.module, func, inst)
    }

    pub fn origin(&self, component: usize) -> Origin {
        let (func, inst) = self.code.origins[self.pc];
        Origin { func, inst, component: component as u32 }
    }
}

/// The active lanes in which `condition` is false.
#[multiversion(targets("x86_64+avx2"))]
fn refusing(wave: &Wave, condition: Register) -> LaneMask {
    wave.mask(
        #[inline(always)]
        |plane| plane.active & lanes_with(&plane.registers.0[condition.index()], 0),
    )
}

#[multiversion(targets("x86_64+avx2"))]
fn copy(wave: &mut Wave, results: &[Register], args: &[Register]) {
    for plane in &mut wave.planes {
        let mask = if plane.active == plane.live { u32::MAX } else { plane.active };
        if mask != 0 {
            for (&to, &from) in results.iter().zip(args) {
                plane.registers.copy(to, mask, from);
            }
        }
    }
}

#[inline(never)]
fn compute(plane: &mut Plane, function: Function, result: Register, args: &[Register]) {
    each_lane(plane, &[result], args, |args| [function.evaluate(args)]);
}

#[inline(never)]
fn vary(
    plane: &mut Plane,
    choice: Choice,
    function: Function,
    freedom: Freedom,
    results: &[Register],
    args: &[Register],
) {
    // Most arithmetic is one of a few functions, which are worth loops of their own.
    macro_rules! specialize {
        ($($op:ident)*) => {
            match function {
                $(Function::Binary(BinaryOp::$op, Scalar::F32) => each_lane(plane, &results[..1], &args[..3], #[inline(always)] |args| {
                    [choice.vary(Function::Binary(BinaryOp::$op, Scalar::F32), freedom, args[0], &args[1..])]
                }),)*
                _ => each_lane(plane, results, args, |args| [choice.vary(function, freedom, args[0], &args[1..])]),
            }
        };
    }
    specialize!(FAdd FSub FMul);
}

#[inline(always)]
fn each_lane<const N: usize>(
    plane: &mut Plane,
    results: &[Register],
    args: &[Register],
    function: impl Fn(&[u64]) -> [u64; N],
) {
    let values = &mut [0; MOST_ARGUMENTS][..args.len()];
    for lane in lanes(plane.active) {
        for (value, &arg) in values.iter_mut().zip(args) {
            *value = plane.registers.get(arg, lane);
        }
        plane.registers.set_all(results, lane, function(values));
    }
}
