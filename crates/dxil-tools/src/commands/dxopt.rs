//! `dxil dxopt`. Its command line is DXC's, which follows no convention that a parser library knows.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use dxil::{SourceWaveSize, registry};

use crate::files::{Input, Output};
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

#[derive(Default)]
struct Request<'a> {
    input: Option<&'a Path>,
    output: Option<&'a Path>,
    pass_file: Option<&'a Path>,
    passes: Vec<&'a str>,
    wave_size: Option<&'a str>,
}

impl Dxopt {
    pub fn run(self) -> Result<()> {
        let (mut request, mut words) = (Request::default(), self.words.iter());
        while let Some(word) = words.next() {
            let (text, path) = (word.to_str(), Path::new(word));
            let Some(option) = text.filter(|text| is_option(text)) else {
                ensure!(
                    request.input.is_none(),
                    "{}: there is one input only, and passes start with `-`",
                    path.display()
                );
                ensure!(!word.as_encoded_bytes().starts_with(b"-o="), "{}: the name is not Unicode", path.display());
                request.input = Some(path);
                continue;
            };
            match &*option[1..].to_ascii_lowercase() {
                "?" | "h" | "help" | "-help" => return report::print(HELP),
                "passes" => {
                    return report::print(registry::all().map(|pass| [pass.name, "\n"].concat()).collect::<String>());
                }
                "pass-details" => return report::print(pass_details()),
                "pf" => request.pass_file = Some(Path::new(words.next().context("-pf takes a file")?)),
                "external" | "external-fn" => {
                    bail!("{option}: this dxopt has its optimizer built in, and loads no other")
                }
                "-wave-size" => {
                    request.wave_size =
                        Some(words.next().and_then(|it| it.to_str()).context("--wave-size takes a size")?);
                }
                other if other.starts_with("-wave-size=") => request.wave_size = option.split_once('=').map(|it| it.1),
                "o=" => bail!("-o= takes a file, as in -o=out.bc"),
                other if other.starts_with("o=") => request.output = Some(Path::new(&option[3..])),
                _ => request.passes.push(option),
            }
        }
        match request {
            Request { input: None, pass_file: None, ref passes, .. } if passes.is_empty() => report::print(HELP),
            request => request.run(),
        }
    }
}

/// As on Windows, an option may start with a slash.
fn is_option(word: &str) -> bool {
    word.len() > 1 && (word.starts_with('-') || word.rfind('/') == Some(0) && !Path::new(word).is_file())
}

impl Request<'_> {
    fn run(self) -> Result<()> {
        let input = self.input.map_or(Input::Stdin, Input::new);
        let (list, wave_size);
        let mut passes = self.passes;
        if let Some(file) = self.pass_file.map(Input::new) {
            ensure!(passes.is_empty(), "passes come from -pf or from the command line, not from both");
            list = file.read_text().map_err(|error| file.blame(error))?;
            let lines = list.lines().map(str::trim);
            passes = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        }
        if let Some(size) = self.wave_size {
            size.parse::<SourceWaveSize>().context("--wave-size")?;
            wave_size = format!("--wave-size={size}");
            passes.insert(0, &wave_size);
        }
        let bytes = input.read().map_err(|error| input.blame(error))?;
        let mut text = String::new();
        let module = dxil::dxopt::run(&bytes, &passes, &mut text).map_err(|error| match error {
            dxil::Error::PassList(_) => {
                self.pass_file.map(Input::new).iter().fold(error.into(), |it, file| file.blame(it))
            }
            _ => input.blame(error.into()),
        });

        // The file comes first, so that it is written even if nobody reads the text.
        let output = self.output.map(Output::new);
        let written = module.and_then(|module| output.iter().try_for_each(|output| output.write(&module)));
        if output == Some(Output::Stdout) {
            report::remark(&text);
            return written;
        }
        written.and(report::print(text))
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
