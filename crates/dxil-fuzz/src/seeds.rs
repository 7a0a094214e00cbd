//! Sound shaders, parts and options to start from.

use dxil::analysis::{OptionKind, PassOption};
use dxil::container::{Container, Digest, FourCC};
use dxil::instrumentation::Kind;
use dxil::ir::{Module, Type, Value};
use dxil::shader::{Facts, Shader, Stage, Version};

use crate::fixtures;

/// The shaders that options are tried on.
pub const SUBJECTS: [&str; 12] = [
    "shaders/access.heap.dxil",
    "shaders/meshes.as.dxil",
    "shaders/meshes.ms.dxil",
    "shaders/mistakes.rooted.dxil",
    "shaders/paint.dxil",
    "shaders/rays.dxil",
    "shaders/screen.dxil",
    "shaders/stages.hs.dxil",
    "debug/calls.od.dxil",
    "debug/loops.o3.dxil",
    "debug/loops.hl.bc",
    "debug/unrolled.hl.bc",
];

/// Options whose values have a grammar of their own.
const OPTIONS: [&str; 13] = [
    "-O3 -O1 -Od -O2",
    "-opt-fn-passes /sccp -opt-mod-passes -print-module:tag -analyze -domtree -S",
    "-O0 --wave-size=16,64,32",
    "-hlsl-dxil-pix-shader-access-instrumentation,config=S0:1:1i1;U0:2:10i0;M0:12:2i0;.256;512;1024.",
    r#"sample-profile,counts={"shaders":[{"reports":[{"kind":"coverage"}]}]}"#,
    "overdraw,width=640,height=480,nan,bounds,coverage",
    "trace,size=4096,x=1,y=0,z=0",
    "taps=3 mirrored=false bias=-7 Settings.scale=0.5f",
    "weights=1,2,4,8 tint=1,0.5,0 tint.y=2",
    "rows=1,2,3,4,5,6 columns[1][2]=3 grid[1]=1,2,3 wide=1,2,3e10",
    "lights[1].range[0].y=0x10 big=-1 small=1,2,3 step=2",
    "material.taps=6 layers[1].tint=0,0,0,1",
    "flags.low=3 flags.high=-2 wide_columns=1,2,3,4,5,6",
];

/// Unsigned, so that damage gets past the check of the hash.
pub fn containers() -> Vec<Vec<u8>> {
    let unsigned = |bytes| Container { digest: Digest::default(), ..Container::parse(bytes).ok()? }.to_bytes().ok();
    fixtures::all(".dxil").filter_map(unsigned).collect()
}

pub fn pdbs() -> Vec<Vec<u8>> {
    fixtures::all(".pdb").map(<[u8]>::to_vec).collect()
}

pub fn root_signatures() -> Vec<Vec<u8>> {
    let part = |bytes| Some(Container::parse(bytes).ok()?.part(FourCC::RTS0)?.to_vec());
    fixtures::all(".dxil").filter_map(part).collect()
}

pub fn bitcode() -> Vec<Vec<u8>> {
    let written = written_modules().map(|(_, module)| module).filter(|module| dxil::ir::verify(module).is_ok());
    compiled_modules().chain(written).map(|module| dxil::bitcode::write(&module)).collect()
}

pub fn listings() -> Vec<Vec<u8>> {
    let listing = |(first_line, mut module): (&str, Module)| {
        name_values(&mut module);
        format!("{first_line}\n{}", dxil::text::print(&module)).into_bytes()
    };
    let raw = fixtures::named(".ll").filter(|(name, _)| name.starts_with("dxil-text")).map(|(_, text)| text.to_vec());
    compiled_modules().map(|module| ("", module)).chain(written_modules()).map(listing).chain(raw).collect()
}

fn compiled_modules() -> impl Iterator<Item = Module> {
    let whole = |bytes| Some(dxil::Program::load(bytes).ok()?.into_module());
    fixtures::all(".dxil").filter_map(whole).chain(fixtures::all(".bc").flat_map(dxil::bitcode::read))
}

/// Each with its first line. The tests of passes are bare code, which becomes a library here.
fn written_modules() -> impl Iterator<Item = (&'static str, Module)> {
    fixtures::all(".ll").filter_map(|bytes| {
        let (text, mut module) = (str::from_utf8(bytes).ok()?, dxil::text::parse_bytes(bytes).ok()?);
        if module.cx.metadata.named("dx.shaderModel").is_none() {
            module = Shader { module, facts: Facts::new(Stage::Library, Version::new(6, 9)) }.into_module();
        }
        Some((text.lines().next().filter(|line| line.starts_with("; passes:")).unwrap_or_default(), module))
    })
}

/// Numbers change their meaning when a line comes or goes, and names do not.
fn name_values(module: &mut Module) {
    for (_, body) in module.bodies.iter_mut() {
        let results = body.all_insts().filter(|&inst| body[inst].ty != Type::VOID).map(Value::from);
        let values: Vec<_> = body.blocks().map(Value::from).chain(results).collect();
        values.into_iter().enumerate().for_each(|(number, value)| body.set_name(value, &format!("v{number}")));
    }
}

/// Every pass and kind, with a value for every option.
pub fn options() -> Vec<Vec<u8>> {
    let spelt = |name: &str, options: &[PassOption]| {
        let value = |kind| match kind {
            OptionKind::Bool(value) => u8::from(!value).to_string(),
            OptionKind::Int(value) => value.max(1).to_string(),
            OptionKind::Float(value) => value.to_string(),
            OptionKind::Text(value) => value.to_owned(),
            OptionKind::Ignored => "1".to_owned(),
        };
        options.iter().fold(name.to_owned(), |text, option| format!("{text},{}={}", option.name, value(option.kind)))
    };
    let passes = dxil::registry::all().map(|pass| spelt(pass.name, pass.options));
    let kinds = Kind::ALL.iter().map(|kind| spelt(kind.name(), kind.options()));
    passes.chain(kinds).chain(OPTIONS.map(str::to_owned)).map(String::into_bytes).collect()
}
