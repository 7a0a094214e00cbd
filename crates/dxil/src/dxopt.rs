//! DXC's optimizer, as `dxopt` and `IDxcOptimizer` present it: its arguments in, its text and bare bitcode out.
//!
//! ```
//! # let compiled = include_bytes!("../../../examples/ui_sdf_text_ps.dxil");
//! let mut text = String::new();
//! let bitcode = dxil::dxopt::run(compiled, &["-hlsl-dxil-remove-discards", "-S"], &mut text)?;
//! assert!(bitcode.starts_with(b"BC") && text.contains("define void @main()"));
//! # Ok::<(), dxil::Error>(())
//! ```

use std::borrow::Cow;

use dxil_analysis::{Group, ModuleUnit, OptionKind, Pass, PassError, PassOption, Run, Step};
use dxil_container::parts::Code;
use dxil_container::{DebugInput, FourCC};
use dxil_ir::Module;
use dxil_text::Listing;

use crate::format::UTF16_MARK;
use crate::loading::verify;
use crate::{Error, Format, Log, Pipeline, Result, load, registry};

/// Runs `dxopt`'s arguments on a container, the content of its `DXIL` or `ILDB` part, bitcode or text.
///
/// The result is bitcode, with reflection, root signature and subobjects as metadata. What the passes print is added
/// to `text`, also if one fails.
pub fn run(input: &[u8], arguments: &[impl AsRef<str>], text: &mut String) -> Result<Vec<u8>> {
    Request::parse(arguments)?.run(input, text)
}

/// What `dxopt`'s arguments ask for: [`run`] in two steps, with room to [load files](Pipeline::load_files) between.
#[derive(Clone, Debug)]
pub struct Request {
    /// The passes.
    pub pipeline: Pipeline,
    lists_result: bool,
}

impl Request {
    /// Reads the arguments.
    pub fn parse(arguments: &[impl AsRef<str>]) -> Result<Self> {
        let arguments: Vec<&str> = arguments.iter().map(AsRef::as_ref).collect();
        Ok(Self { pipeline: pipeline(&arguments)?, lists_result: arguments.contains(&"-S") })
    }

    /// Gives what [`run`] does.
    pub fn run(&self, input: &[u8], text: &mut String) -> Result<Vec<u8>> {
        let (mut program, mut log) = (load(bare_module(input), DebugInput::Embedded)?, Log::default());
        let outcome = self.pipeline.run_steps(&mut program, &mut log, |_| Ok(()), |_, _| Ok(()));
        *text += &log.text;
        outcome?;

        if log.steps.iter().any(|step| step.changed) {
            verify(&program.shader().module).map_err(Error::IllFormed)?;
        }
        let module = program.into_module();
        if self.lists_result {
            *text += &text_of(&module);
        }
        Ok(dxil_bitcode::write(&module))
    }
}

/// Tools hand over a part with its program header, and text with its terminator.
pub fn bare_module(input: &[u8]) -> &[u8] {
    match (Format::from_magic(input), Code::parse(FourCC::DXIL, input)) {
        (Some(_), _) => input,
        (None, Ok(code)) => code.bitcode,
        // A UTF-16 character has a zero byte of its own.
        (None, Err(_)) if input.starts_with(UTF16_MARK) => input,
        (None, Err(_)) => input.strip_suffix(b"\0").unwrap_or(input),
    }
}

/// The passes among `dxopt`'s arguments. Those after `-opt-fn-passes` run before all others.
pub fn pipeline(arguments: &[&str]) -> Result<Pipeline, registry::Error> {
    let (mut early, mut late, mut is_early) = (Vec::new(), Vec::new(), false);
    for &argument in arguments {
        match (argument, argument.strip_prefix("-print-module")) {
            ("-S" | "-analyze", _) => {}
            _ if argument.starts_with(WAVE_SIZE) => {}
            ("-opt-fn-passes", _) => is_early = true,
            ("-opt-mod-passes", _) => is_early = false,
            (_, Some(_)) if is_early => {}
            (_, Some(suffix)) => late.push(print_step(suffix)),
            _ if is_early => early.extend(steps(argument)?),
            _ => late.extend(steps(argument)?),
        }
    }
    // To name an analysis is only to have it computed.
    let is_silent = |pass: &Pass| {
        let prints = ["dot-", "view-", "print-"].iter().any(|start| pass.name.starts_with(start));
        pass.group == Group::Report && !prints && !arguments.contains(&"-analyze")
    };
    let steps = early.into_iter().chain(late).filter(|step| !is_silent(step.pass)).collect();
    Ok(Pipeline { steps, ..Pipeline::default() }.with_wave_size(wave_size(arguments).unwrap_or_default()))
}

/// Our addition, as `dxil opt` has it.
const WAVE_SIZE: &str = "--wave-size=";

/// That argument's value, or else the first `WaveSize` of any pass, even of one that has no use for it.
fn wave_size<'a>(arguments: &[&'a str]) -> Option<&'a str> {
    let options = arguments.iter().flat_map(|argument| argument.split(',').skip(1)).filter_map(|it| it.split_once('='));
    let of_passes = options.filter(|&(key, _)| key == dxil_lower::WAVE_SIZE.name).map(|(_, size)| size);
    arguments.iter().filter_map(|argument| argument.strip_prefix(WAVE_SIZE)).chain(of_passes).find(|it| !it.is_empty())
}

/// Levels are our addition.
fn steps(argument: &str) -> Result<Vec<Step>, registry::Error> {
    if argument.starts_with("-O") { Ok(argument.parse::<Pipeline>()?.steps) } else { Ok(vec![step(argument)?]) }
}

/// Reads `-NAME[,KEY=VALUE]...` as DXC does, where that differs from [`registry::step`]: a key without a value keeps
/// its default, and another pass's key does nothing.
fn step(argument: &str) -> Result<Step, registry::Error> {
    let mut pieces = argument.strip_prefix('/').unwrap_or(argument).split(',');
    let name = pieces.next().unwrap_or_default();
    let pass = registry::find(name)?;
    let mut settings: Vec<(&str, Cow<'_, str>)> = Vec::new();
    for piece in pieces {
        let (key, value) = piece.split_once('=').unwrap_or((piece, ""));
        settings.retain(|&(earlier, _)| earlier != key);
        let option_of = |pass: &Pass| pass.options.iter().find(|option| option.name == key);
        match option_of(pass).map(|option| option.kind) {
            None if registry::all().any(|other| option_of(other).is_some()) => {}
            Some(_) if value.is_empty() => {}
            Some(OptionKind::Int(_)) => settings.push((key, from_octal(value).map_or(value.into(), Cow::from))),
            _ => settings.push((key, value.into())),
        }
    }
    registry::step(&settings.iter().fold(name.to_owned(), |text, (key, value)| format!("{text},{key}={value}")))
}

/// DXC reads a number with a leading zero as octal.
fn from_octal(value: &str) -> Option<String> {
    let (sign, digits) = value.split_at(usize::from(value.starts_with('-')));
    Some(format!("{sign}{}", u64::from_str_radix(digits.strip_prefix('0')?, 8).ok()?))
}

const BANNER: PassOption = PassOption { name: "banner", kind: OptionKind::Text(""), summary: "Comes first" };

/// Unlike the registry's pass of this name, it prints just what DXC does.
static PRINT_MODULE: Pass = Pass {
    name: "print-module",
    group: Group::Core,
    summary: "Prints the module as DXC does",
    options: &[BANNER],
    run: Run::Module(print_module),
};

/// `suffix` is empty, or any one character and a tag.
fn print_step(suffix: &str) -> Step {
    let (mut step, mut tag) = (Step::from(&PRINT_MODULE), suffix.chars());
    if tag.next().is_some() {
        step.options.set(&BANNER, &format!("MODULE-PRINT {}\n", tag.as_str())).expect("the option takes any text");
    }
    step
}

fn print_module(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    *unit.report += unit.options.text(&BANNER);
    *unit.report += &text_of(&unit.shader.clone().into_whole_module());
    Ok(false)
}

fn text_of(module: &Module) -> String {
    Listing::new(module).with_debug_comments().module()
}

#[cfg(test)]
mod tests {
    use dxil_analysis::OptionValue::{Bool, Int};

    use super::*;

    const HITS: &str = "-hlsl-dxil-add-pixel-hit-instrmentation";

    #[test]
    fn options_are_read_as_dxc_reads_them() {
        let given = |options: &str| step(&format!("{HITS},{options}")).unwrap().options.given().to_vec();
        assert_eq!(given("rt-width=010,num-pixels=0x10"), [("rt-width", Int(8)), ("num-pixels", Int(16))]);
        assert_eq!(given("rt-width=0"), [("rt-width", Int(0))]);
        assert_eq!(given("force-early-z=T"), [("force-early-z", Bool(true))]);
        assert_eq!(given("force-early-z=f"), [("force-early-z", Bool(false))]);
        assert_eq!(given("force-early-z=1,force-early-z,rt-width=,FatalErrors=1"), []);
        assert!(step(&format!("{HITS},rt-widht=1")).is_err() && step(&format!("{HITS},rt-width=wide")).is_err());
    }

    #[test]
    fn analyses_print_only_when_asked() {
        assert_eq!(pipeline(&["-domtree", "-dot-cfg"]).unwrap().steps.len(), 1);
        assert_eq!(pipeline(&["-domtree", "-analyze"]).unwrap().steps.len(), 1);
    }

    #[test]
    fn function_passes_run_first() {
        let arguments = ["/dce", "-opt-fn-passes", "-sccp", "-print-module", "-opt-mod-passes", "-S", "-adce"];
        let names: Vec<_> = pipeline(&arguments).unwrap().steps.iter().map(|step| step.pass.name).collect();
        assert_eq!(names, ["sccp", "dce", "adce"]);
    }
}
