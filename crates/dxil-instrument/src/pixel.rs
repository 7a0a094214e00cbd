//! Passes that change what a draw does, so that a tool can see something else: none of them has records.
//!
//! ```text
//! storeOutput(SV_Target0, red, %computed)      =>      storeOutput(SV_Target0, red, 1.0)
//! textureLoad(%multisampled, %sample, ...)     =>      textureLoad(%multisampled, 0, ...)
//! ```

use dxil_analysis::{Group, OptionKind, Options, Pass, PassOption, Run, pointer_base};
use dxil_ir::{CastOp, Emit, Func, Inst, Op, Type, Value};
use dxil_shader::{DxOp, EmitDx, Param, ResourceKind, Semantic, ShaderFlags, Stage, Stages};

use crate::Result;
use crate::tool::{Tool, options};

const MODE: PassOption = options::int("mod-mode", 0, "0 takes the colour from the options, 1 from a constant buffer");
const CHANNELS: [PassOption; 4] =
    [channel("constant-red"), channel("constant-green"), channel("constant-blue"), channel("constant-alpha")];

const fn channel(name: &'static str) -> PassOption {
    PassOption { name, kind: OptionKind::Float(1.0), summary: "That channel of the colour" }
}

pub(crate) static CONSTANT_COLOR: Pass = Pass {
    name: "hlsl-dxil-constantColor",
    group: Group::Instrument,
    summary: "Makes a pixel shader write one colour to its first render target",
    options: &[MODE, CHANNELS[0], CHANNELS[1], CHANNELS[2], CHANNELS[3], options::SPACE, options::REGISTER],
    run: Run::Module(|unit| Tool::run_pass(unit, |tool, options, _| constant_color(tool, options))),
};

pub(crate) static FORCE_EARLY_Z: Pass = Pass {
    name: "hlsl-dxil-force-early-z",
    group: Group::Instrument,
    summary: "Has depth and stencil tested before a pixel shader runs",
    options: &[],
    run: Run::Module(|unit| {
        Tool::run_pass(unit, |tool, _, report| {
            tool.require_stage("forcing early Z", Stages::PIXEL)?;
            report.extend(force_early_z(tool).map(|warning| format!("warning: {warning}\n")));
            Ok(true)
        })
    }),
};

pub(crate) static REDUCE_MSAA: Pass = Pass {
    name: "hlsl-dxil-reduce-msaa-to-single",
    group: Group::Instrument,
    summary: "Makes every access to a multisampled texture one to its first sample",
    options: &[],
    run: Run::Module(|unit| Tool::run_pass(unit, |tool, _, _| Ok(reduce_msaa(tool)))),
};

/// Sets the flag. Gives a warning if that changes what the shader draws.
pub(crate) fn force_early_z(tool: &mut Tool<'_>) -> Option<String> {
    let discards = tool.all_calls(DxOp::Discard).next().is_some();
    let facts = &mut tool.shader.facts;
    let (is_library, mut is_new, mut writes_depth) = (facts.is_library(), false, false);
    for entry in facts.entry_points.iter_mut().filter(|entry| entry.stage == Stage::Pixel) {
        let flags = if is_library { &mut entry.flags } else { &mut facts.flags };
        is_new |= !flags.contains(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL);
        flags.insert(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL);
        let depths = [Semantic::Depth, Semantic::DepthLessEqual, Semantic::DepthGreaterEqual];
        writes_depth |= entry.signatures.output.iter().any(|output| depths.contains(&output.semantic));
    }
    match (is_new, writes_depth, discards) {
        (true, true, _) => Some("with early Z, the depth that this shader writes is ignored".to_owned()),
        (true, _, true) => Some("with early Z, the pixels that this shader discards still write depth".to_owned()),
        _ => None,
    }
}

fn constant_color(tool: &mut Tool<'_>, options: &Options) -> Result<bool> {
    tool.require_stage("a constant colour", Stages::PIXEL)?;
    let is_from_buffer = options::within(options, &MODE, 0..=1)? == 1;
    let stores: Vec<_> = tool.shaders(Stages::PIXEL).into_iter().flat_map(|func| target_stores(tool, func)).collect();
    let buffer = (is_from_buffer && !stores.is_empty()).then(|| tool.add_constants("PIX_ConstantColorCBName"));
    let buffer = buffer.transpose()?;
    for &(func, store, column) in &stores {
        let handle = buffer.map(|buffer| tool.handle(buffer, func));
        let mut build = tool.before(func, store);
        let position = build.body.operands(store).len() - 1;
        let ty = build.type_of(build.body.operands(store)[position]);
        let (literal, is_float) = (options.float(&CHANNELS[column]), build.cx.types.is_float(ty));
        let value = match handle {
            None if is_float => build.cx.float(ty, literal).into(),
            None => build.cx.scalar(ty, literal as i64 as u64).into(),
            Some(handle) => {
                let (wide, narrowing) =
                    if is_float { (Type::F32, CastOp::FpTrunc) } else { (Type::I32, CastOp::Trunc) };
                let first = build.u32(0);
                let row = build.dx(DxOp::CBufferLoadLegacy, wide, &[handle, first]);
                let channel = build.extract_value(row, column as u16);
                if ty == wide { channel } else { build.cast(narrowing, channel, ty) }
            }
        };
        build.body.set_operand(store, position, value);
    }
    Ok(!stores.is_empty())
}

/// The stores to `SV_Target0`, each with its column.
fn target_stores(tool: &Tool<'_>, func: Func) -> Vec<(Func, Inst, usize)> {
    let cx = &tool.shader.module.cx;
    let target = |store| {
        let &[element, row, column, _] = tool.call(func, store)?.args else { return None };
        let element = tool.shader.facts.entry_of(func)?.signatures.output.get(cx.bits(element)? as usize)?;
        let index = *element.indices.get(cx.bits(row).unwrap_or(0) as usize)?;
        let column = cx.bits(column).filter(|&column| column < 4)?;
        (element.semantic == Semantic::Target && index == 0).then_some((func, store, column as usize))
    };
    tool.calls(func, |op| op == DxOp::StoreOutput).into_iter().filter_map(target).collect()
}

fn reduce_msaa(tool: &mut Tool<'_>) -> bool {
    let (mut changed, first) = (false, Value::from(tool.shader.module.cx.u32(0)));
    for func in tool.functions() {
        for access in tool.calls(func, |op| matches!(op, DxOp::TextureLoad | DxOp::TextureStoreSample)) {
            let Some(call) = tool.call(func, access) else { continue };
            let sample = call.op.position(Param::SampleIdx).or(call.op.position(Param::MipLevelOrSampleCount));
            if let Some(sample) = sample.filter(|&sample| call.args[sample] != first)
                && is_multisampled(tool, func, call.args[0])
            {
                tool.shader.module.bodies[func].set_operand(access, sample + 1, first);
                changed = true;
            }
        }
    }
    changed
}

/// A handle may be a choice among several, or come from a variable that holds several. All are then of one type.
fn is_multisampled(tool: &Tool<'_>, func: Func, handle: Value) -> bool {
    let (cx, facts, body) = (&tool.shader.module.cx, &tool.shader.facts, &tool.shader.module.bodies[func]);
    let (mut pending, mut seen) = (vec![handle], foldhash::HashSet::default());
    while let Some(handle) = pending.pop() {
        if let Some(properties) = facts.handle_info(cx, body, handle).properties {
            return matches!(properties.kind, ResourceKind::Texture2DMs | ResourceKind::Texture2DMsArray);
        }
        // Before shader model 6.6, a library keeps and passes resources as objects of their HLSL classes.
        let handle = tool.bare_handle(func, handle);
        let class = cx.types.as_struct(cx.type_of(body, handle)).and_then(|object| object.name.as_deref());
        if let Some(class) = class.and_then(|name| name.strip_prefix("class.")) {
            return class.trim_start_matches("RW").starts_with("Texture2DMS");
        }
        match body.definition(handle) {
            Some((Op::Phi | Op::Select, choices)) => pending.extend(choices.iter().filter(|&&it| seen.insert(it))),
            Some((Op::Load(_), &[pointer])) => {
                let variable = pointer_base(cx, body, pointer);
                let stores = body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Store(_)));
                let stores = stores.map(|it| body.operands(it)).filter(|it| pointer_base(cx, body, it[0]) == variable);
                pending.extend(stores.map(|operands| operands[1]).filter(|&stored| seen.insert(stored)));
            }
            _ => {}
        }
    }
    false
}
