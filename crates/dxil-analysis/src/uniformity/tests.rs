use dxil_ir::{Builder, Const, Emit, Function, InstData, Op, Type};
use dxil_shader::{Stage, Version};

use super::*;

const LANES: usize = 6;

/// A function whose branches are on an argument, which differs between lanes, or on a constant. Each block has a phi
/// that names the block before it.
struct Program {
    cx: Context,
    func: Func,
    body: Body,
}

impl Program {
    fn random(random: &mut fastrand::Rng) -> Self {
        let (mut cx, mut body) = (Context::default(), Body::new(&[Type::I1]));
        let signature = cx.types.function(Type::VOID, &[Type::I1]);
        let func = cx.add_function(Function::new("f", signature));
        let blocks: Vec<Block> = (0..random.usize(3..12)).map(|_| body.append_block()).collect();
        let conditions = [body.arg(0), Const::TRUE.into(), Const::TRUE.into()];
        for (position, &block) in blocks.iter().enumerate() {
            let mut build = Builder::at_end(&mut cx, &mut body, block);
            if position + 1 == blocks.len() {
                build.ret(None);
                continue;
            }
            let onward = blocks[random.usize(position + 1..blocks.len().min(position + 3))];
            build.cond_br(conditions[random.usize(..3)], onward, blocks[random.usize(1..blocks.len())]);
        }
        for &block in &blocks[1..] {
            let sources: Vec<Block> = body.predecessors(block).collect();
            let operands: Vec<Value> =
                sources.iter().flat_map(|&it| [cx.u32(it.index() as u32).into(), it.into()]).collect();
            body.insert(body.start_of(block), InstData::new(Op::Phi, Type::I32), &operands);
        }
        Self { cx, func, body }
    }

    fn analyse(&self, analyses: &mut Analyses) -> Uniformity {
        let facts = Facts::new(Stage::Library, Version::new(6, 3));
        Uniformity::new(Subject { cx: &self.cx, facts: &facts, func: self.func, body: &self.body }, analyses)
    }
}

#[derive(Clone)]
struct Lane {
    block: Option<Block>,
    /// The block that it last came to each block from.
    came_from: SecondaryMap<Block, Option<Block>>,
    rounds: SecondaryMap<Loop, usize>,
}

/// Runs lanes so that they meet as early as they can, and checks each claim against what they hold.
#[test]
fn claims_hold_when_lanes_run_random_graphs() {
    let (mut random, mut claims) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..3000 {
        let (program, mut analyses) = (Program::random(&mut random), Analyses::default());
        let (uniformity, body) = (program.analyse(&mut analyses), &program.body);
        let (dominators, loops) = (analyses.dominators(body), analyses.loops(body));
        if !loops.is_reducible() {
            continue;
        }
        for (of, block) in loops.all().flat_map(|of| body.blocks().map(move |block| (of, block))) {
            assert_eq!(loops.contains(of, block), loops.blocks(of).contains(&block));
        }
        let progress = |lane: &Lane| {
            let block = lane.block?;
            let around = loops.around(block).map(|it| (dominators.rank(loops.header(it)), lane.rounds[it]));
            let mut places: Vec<_> = [(dominators.rank(block), 0)].into_iter().chain(around).collect();
            places.reverse();
            Some(places)
        };
        let start = Lane { block: Some(body.entry()), came_from: SecondaryMap::new(), rounds: SecondaryMap::new() };
        let mut lanes = vec![start; LANES];
        while let Some(earliest) = lanes.iter().filter_map(progress).min() {
            let mut active: Vec<&mut Lane> =
                lanes.iter_mut().filter(|lane| progress(lane).as_ref() == Some(&earliest)).collect();
            let block = active[0].block.unwrap();
            assert!(uniformity.reaching(block) == Extent::Lane || active.len() == LANES);
            for above in std::iter::successors(Some(block), |&it| dominators.parent(it)) {
                if body.phis(above).any(|phi| uniformity.at(body, phi.into(), block) > Extent::Lane) {
                    assert!(active.iter().all(|lane| lane.came_from[above] == active[0].came_from[above]));
                    claims += 1;
                }
            }
            let (common, operands) = (random.bool(), body.operands(body.terminator(block)));
            for lane in &mut active {
                let &[condition, if_true, if_false] = operands else {
                    lane.block = None;
                    continue;
                };
                let taken = if condition.is_const() { common } else { random.bool() };
                let target = if taken { if_true } else { if_false }.as_block().unwrap();
                (lane.block, lane.came_from[target]) = (Some(target), Some(block));
                if let Some(entered) = loops.headed_by(target) {
                    lane.rounds[entered] = if loops.contains(entered, block) { lane.rounds[entered] + 1 } else { 0 };
                }
            }
        }
    }
    assert!(claims > 5000, "only {claims} values were called uniform");
}

/// `if (lane) { for (i = 0; ; i++) if (test) break; }` keeps `i` uniform, and after the loop only if `test` is.
#[test]
fn a_counter_is_uniform_within_its_loop() {
    for (test, after_loop) in [("true", Extent::Group), ("%lane", Extent::Lane)] {
        let module = dxil_text::parse(&format!(
            "define void @f(i1 %lane) {{
            entry:
              br i1 %lane, label %loop, label %end
            loop:
              %i = phi i32 [ 0, %entry ], [ %next, %loop ]
              %next = add i32 %i, 1
              br i1 {test}, label %after, label %loop
            after:
              %last = add i32 %next, 0
              br label %end
            end:
              %same = phi i32 [ 7, %entry ], [ 7, %after ]
              %chosen = phi i32 [ 0, %entry ], [ 1, %after ]
              ret void
            }}"
        ))
        .unwrap();
        let (func, body) = module.bodies.iter().next().unwrap();
        let uniformity = Program { cx: module.cx.clone(), func, body: body.clone() }.analyse(&mut Analyses::default());
        let values = body.all_insts().filter(|&inst| body[inst].ty == Type::I32);
        let extents: Vec<Extent> = values.map(|inst| uniformity.of(inst)).collect();
        assert_eq!(extents, [Extent::Group, Extent::Group, after_loop, Extent::Group, Extent::Lane]);
        let reaching: Vec<Extent> = body.blocks().map(|block| uniformity.reaching(block)).collect();
        assert_eq!(reaching, [Extent::Group, Extent::Lane, Extent::Lane, Extent::Group]);
    }
}
