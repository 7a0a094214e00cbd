//! Instruments the fixtures of `dxil-instrument` with DXC's passes and with ours, runs both, and decodes alike.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use dxil::exec::pipeline::Pipeline;
use dxil::exec::{BufferView, Call, Callee, Descriptor, Host, Layout, Machine, Options, Resources, Slot};
use dxil::instrumentation::access::Access;
use dxil::instrumentation::debug_break::DebugBreak;
use dxil::instrumentation::mesh::{Identity, MeshOutput};
use dxil::instrumentation::non_uniform::NonUniform;
use dxil::instrumentation::overdraw::{Overdraw, Trailer};
use dxil::instrumentation::ray_log::RayLog;
use dxil::instrumentation::tool::RESERVED_SPACE;
use dxil::instrumentation::trace::Trace;
use dxil::instrumentation::{Instrument, Words};
use dxil::shader::{ResourceClass, Shader};

use super::{ANNOTATE, Output, ours, theirs};
use crate::samples;
use crate::scores::{Sheet, same_lines};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/dxil-instrument/tests/shaders");
/// Large enough for every case, and a size at which DXC's mesh log works.
const BUFFER_BYTES: u32 = 1_114_112;

/// One side's passes.
type Passes = fn(&[u8], &str) -> Result<Output>;

/// Instruments a fixture, runs it with buffers, and decodes.
type Case = fn(Passes, &[u8], &mut Buffers) -> Result<String>;

type Buffers = [(Slot, Vec<u8>); 2];

const CASES: [(&str, &str, Case); 7] = [
    ("pixel hits", "meshes.ps.dxil", pixel_hits),
    ("the trace", "locals.o3.dxil", trace),
    ("access marks", "access.heap.dxil", access),
    ("non-uniform indices", "access.dxil", non_uniform),
    ("debug breaks", "breaks.ll", debug_breaks),
    ("mesh output", "meshes.ms.dxil", mesh_output),
    ("the ray log", "rays.dxil", ray_log),
];

pub(super) fn fixtures() -> Vec<PathBuf> {
    CASES.iter().map(|(_, name, _)| Path::new(FOLDER).join(name)).collect()
}

pub(super) fn examine(sheet: &mut Sheet<'_>, input: &[u8]) -> Result<()> {
    let (what, _, case) = CASES.iter().find(|(_, name, _)| sheet.path.ends_with(name)).context("it is no fixture")?;
    let decoded = |passes: Passes| {
        let slot = |register| Slot::Register { class: ResourceClass::Uav, space: RESERVED_SPACE, register };
        let mut buffers = [0, 1].map(|register| (slot(register), vec![0; BUFFER_BYTES as usize]));
        let findings = case(passes, input, &mut buffers)?;
        ensure!(buffers[0].1.iter().any(|&byte| byte != 0), "nothing was written");
        Ok(findings)
    };
    sheet.check(&format!("what DXC's pass writes decodes as ours does: {what}"), || {
        same_lines(decoded(theirs).context("DXC's")?.lines(), decoded(ours).context("ours")?.lines())
    });
    Ok(())
}

fn fixture(name: &str) -> Result<Vec<u8>> {
    samples::read(&Path::new(FOLDER).join(name))
}

fn plain(name: &str) -> Result<Shader> {
    samples::shader(&fixture(name)?)
}

fn run(pipeline: &str, shaders: &[&Shader], buffers: &mut Buffers) -> Result<()> {
    Pipeline::parse(str::from_utf8(&fixture(pipeline)?)?)?.run_with(shaders, &Options::default(), buffers)?;
    Ok(())
}

fn decode<T: Instrument<Findings: Debug>>(layout: &T, buffers: &Buffers) -> Result<String> {
    Ok(format!("{:#?}", layout.decode(&buffers.each_ref().map(|(_, bytes)| Words(bytes)))?))
}

fn pixel_hits(passes: Passes, input: &[u8], buffers: &mut Buffers) -> Result<String> {
    let pixel = passes(input, "-hlsl-dxil-add-pixel-hit-instrmentation,rt-width=4,num-pixels=8")?.shader;
    run("screen.yaml", &[&plain("screen.dxil")?, &pixel], buffers)?;
    decode(&Overdraw { width: 4, pixels: 8, trailer: Trailer::None }, buffers)
}

/// Only the values that are computed: the two sides differ in their other steps.
fn trace(passes: Passes, input: &[u8], buffers: &mut Buffers) -> Result<String> {
    let Output { shader, report } =
        passes(input, &format!("{ANNOTATE} -hlsl-dxil-debug-instrumentation,parameter0=3"))?;
    run("locals.yaml", &[&shader], buffers)?;
    let invocations = Trace::from_report(&report)?.replay(Words(&buffers[0].1))?.findings;
    let events = invocations.iter().flat_map(|invocation| &invocation.events);
    Ok(events.filter_map(|event| Some(format!("{} {:?}\n", event.instruction, event.value?))).collect())
}

/// Without the `u` registers, where DXC misses that an atomic operation reads.
fn access(passes: Passes, input: &[u8], buffers: &mut Buffers) -> Result<String> {
    const CONFIG: &str = "S0:1:8i0;S1:9:8i0;C0:17:1i0;M0:18:1i0;.256;304;320.";
    let shader =
        passes(input, &format!("{ANNOTATE} -hlsl-dxil-pix-shader-access-instrumentation,config={CONFIG}"))?.shader;
    run("access.yaml", &[&shader], buffers)?;
    decode(&CONFIG.parse::<Access>()?, buffers)
}

fn non_uniform(passes: Passes, input: &[u8], buffers: &mut Buffers) -> Result<String> {
    let shader = passes(input, &format!("{ANNOTATE} -hlsl-dxil-non-uniform-resource-index-instrumentation"))?.shader;
    run("access.yaml", &[&shader], buffers)?;
    decode(&NonUniform::default(), buffers)
}

fn debug_breaks(passes: Passes, input: &[u8], buffers: &mut Buffers) -> Result<String> {
    // DXC has the operation, but does not load its shader model.
    let input = str::from_utf8(input)?.replace("i32 10}", "i32 9}").into_bytes();
    let shader =
        passes(&input, &format!("{ANNOTATE},startInstruction=30 -hlsl-dxil-debugbreak-instrumentation"))?.shader;
    run("unbound.yaml", &[&shader], buffers)?;
    decode(&DebugBreak::default(), buffers)
}

fn mesh_output(passes: Passes, input: &[u8], buffers: &mut Buffers) -> Result<String> {
    let log = format!("-hlsl-dxil-pix-meshshader-output-instrumentation,expand-payload=1,UAVSize={BUFFER_BYTES}");
    let mesh = passes(input, &log)?.shader;
    // DXC's own would copy the payload before the last wave has written it.
    let amplification = ours(&fixture("meshes.as.dxil")?, "-hlsl-dxil-PIX-add-tid-to-as-payload")?.shader;
    run("meshes.yaml", &[&amplification, &mesh, &plain("meshes.ps.dxil")?], buffers)?;
    decode(&MeshOutput::new(&mesh.facts.entry_points[0], BUFFER_BYTES, Identity::Flat), buffers)
}

/// Answers each operation, component and thread with a word of its own.
struct Rays;

impl Host for Rays {
    fn call(&mut self, call: Call<'_>) -> bool {
        if let (Callee::Op(op), [result]) = (call.callee, call.results) {
            let component = call.args.first().map_or(0, |component| component.bits);
            result.bits = u64::from(op.info().opcode << 22 | call.thread << 8) | component;
        }
        true
    }
}

fn ray_log(passes: Passes, input: &[u8], buffers: &mut Buffers) -> Result<String> {
    let shader = passes(input, "-hlsl-dxil-pix-dxr-invocations-log,maxNumEntriesInLog=24")?.shader;
    let mut resources = Resources::default();
    let bound = buffers.each_ref().map(|(slot, bytes)| {
        let buffer = resources.add_buffer(bytes.clone());
        resources.bind(*slot, Descriptor::Buffer(BufferView::new(buffer, Layout::Raw)));
        buffer
    });
    for entry in &shader.facts.entry_points {
        Machine::new(&shader, entry, &Options::default())?.run_wave(&mut resources, &mut Rays, 3, 0)?;
    }
    buffers.iter_mut().zip(bound).for_each(|((_, bytes), buffer)| *bytes = resources[buffer].to_vec());
    decode(&RayLog { capacity: 24 }, buffers)
}
