//! `dxil dxopt`. Its command line is DXC's, which follows no convention that a parser library knows.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use dxil::dxopt::Request;
use dxil::{SourceWaveSize, registry};

use crate::files::{Claims, Input, Job, Output, Plan, decode_text};
use crate::report;

const HELP: &str = "\
Runs passes on a shader as DXC's dxopt does: their text goes to standard output, and bitcode to a file.

Usage: dxopt [-o=OUT] [IN] PASS...
       dxopt [-o=OUT] -pf PASS-FILE IN
       dxopt -passes | -pass-details | -?

Arguments:
  IN                        A container, bitcode or IR text [default: standard input]
  -NAME[,KEY=VALUE]...      Run this pass
  -O1, -O2, -O3             Run the passes of `dxil opt` at this level, which DXC's dxopt cannot
  --wave-size SIZE          The [WaveSize] of a high-level compute shader: N, MIN,MAX[,PREFERRED] or any
  -o=OUT                    Write the module to this file, as bitcode
  -pf PASS-FILE             Take the passes from this file, one on each line, as `dxc -Odump` prints them
  -S                        Print the module at the end
  -print-module[:TAG]       Print the module at this point
  -analyze                  Print what the analyses among the passes find
  -opt-fn-passes            Run the passes that follow, up to -opt-mod-passes, before all others
  -passes, -pass-details    List the passes: their names, or all about them

Examples:
  dxopt -o=out.bc shader.dxil -sccp -dce
  dxopt shader.dxil -dxil-annotate-with-virtual-regs -S
";

/// Run passes with the arguments, text and output of DXC's dxopt
#[derive(clap::Args)]
#[command(override_help = HELP, disable_help_flag = true)]
pub struct Dxopt {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    pub words: Vec<OsString>,
}

/// The command line, sorted.
#[derive(Default)]
struct Words<'a> {
    input: Option<&'a Path>,
    output: Option<&'a Path>,
    pass_file: Option<&'a Path>,
    passes: Vec<&'a str>,
    wave_size: Option<&'a str>,
}

impl Dxopt {
    pub fn run(self, claims: Claims) -> Result<()> {
        let (mut given, mut words) = (Words::default(), self.words.iter());
        while let Some(word) = words.next() {
            let (text, path) = (word.to_str(), Path::new(word));
            let Some(option) = text.filter(|text| is_option(text)) else {
                ensure!(
                    given.input.is_none(),
                    "{}: there is one input only, and passes start with `-`",
                    path.display()
                );
                ensure!(!word.as_encoded_bytes().starts_with(b"-o="), "{}: the name is not Unicode", path.display());
                given.input = Some(path);
                continue;
            };
            match &*option[1..].to_ascii_lowercase() {
                "?" | "h" | "help" | "-help" => return report::print(HELP),
                "passes" => {
                    return report::print(registry::all().map(|pass| [pass.name, "\n"].concat()).collect::<String>());
                }
                "pass-details" => return report::print(pass_details()),
                "pf" => given.pass_file = Some(Path::new(words.next().context("-pf takes a file")?)),
                "external" | "external-fn" => {
                    bail!("{option}: this dxopt has its optimizer built in, and loads no other")
                }
                "-wave-size" => {
                    given.wave_size =
                        Some(words.next().and_then(|it| it.to_str()).context("--wave-size takes a size")?);
                }
                other if other.starts_with("-wave-size=") => given.wave_size = option.split_once('=').map(|it| it.1),
                "o=" => bail!("-o= takes a file, as in -o=out.bc"),
                other if other.starts_with("o=") => given.output = Some(Path::new(&option[3..])),
                _ => given.passes.push(option),
            }
        }
        match given {
            Words { input: None, pass_file: None, ref passes, .. } if passes.is_empty() => report::print(HELP),
            given => given.run(claims),
        }
    }
}

/// As on Windows, an option may start with a slash.
fn is_option(word: &str) -> bool {
    word.len() > 1 && (word.starts_with('-') || word.rfind('/') == Some(0) && !Path::new(word).is_file())
}

impl Words<'_> {
    fn run(self, mut claims: Claims) -> Result<()> {
        let mut request = self.request(&mut claims)?;
        request.pipeline.load_files(|path| claims.load(path))?;
        let (input, output) = (Input::new(self.input.unwrap_or(Path::new("-"))), self.output.map(Output::new));
        let plan = Plan::new(Job::list([(input, output.clone().unwrap_or(Output::Stdout))]), claims)?;

        let (job, mut text) = (&plan.jobs[0], String::new());
        let written = job.input.parse(|bytes| {
            let module = request.run(&bytes, &mut text)?;
            output.iter().try_for_each(|_| job.write(&bytes, &module, &[]))
        });
        if output == Some(Output::Stdout) {
            report::remark(&text);
            return written;
        }
        written.and(report::print(text))
    }

    fn request(&self, claims: &mut Claims) -> Result<Request> {
        self.wave_size.iter().try_for_each(|size| size.parse::<SourceWaveSize>().map(drop)).context("--wave-size")?;
        let wave_size = self.wave_size.map(|size| format!("--wave-size={size}"));
        let parse = |passes: &[&str]| Ok(Request::parse(&[wave_size.as_deref().as_slice(), passes].concat())?);
        let Some(path) = self.pass_file else { return parse(&self.passes) };
        ensure!(self.passes.is_empty(), "passes come from -pf or from the command line, not from both");
        claims.input(path).parse(|bytes| {
            let list = decode_text(&bytes)?;
            parse(&Vec::from_iter(
                list.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')),
            ))
        })
    }
}

fn pass_details() -> String {
    let mut text = String::new();
    for pass in registry::all() {
        _ = writeln!(text, "{} - {}", pass.name, pass.summary);
        if !pass.options.is_empty() {
            let options = pass.options.iter().map(|option| format!("  {} - {}\n", option.name, option.summary));
            _ = writeln!(text, "Options:\n{}", options.collect::<String>());
        }
    }
    text
}
