//! The programs that tests call.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

use super::Offload;

pub struct Tools<'a> {
    options: &'a Offload,
    dxil: PathBuf,
    dxc: PathBuf,
    dxc_version: Vec<u8>,
    /// Holds DXC's cached outputs, and each test's files from its last run.
    folder: PathBuf,
}

impl<'a> Tools<'a> {
    pub fn new(options: &'a Offload) -> Result<Self> {
        let dxc = crate::dxc::programs()?.join("dxc");
        let dxc_version =
            Command::new(&dxc).arg("--version").output().with_context(|| dxc.display().to_string())?.stdout;
        let dxil = crate::command::build()?;
        let folder = dxil.ancestors().nth(2).context("there is no target folder")?.join("conform");
        fs::create_dir_all(folder.join("compiled"))?;
        Ok(Self { options, dxil, dxc, dxc_version, folder })
    }

    /// An empty folder for one test.
    pub fn scratch(&self, name: &str, level: &str) -> Result<PathBuf> {
        let folder = self.folder.join(level).join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }

    pub fn llvm(&self, program: &str) -> Command {
        Command::new(self.options.llvm_bin.as_deref().unwrap_or(Path::new("")).join(program))
    }

    /// `dxil run`, on one thread because tests run side by side.
    pub fn run(&self) -> Command {
        let mut command = Command::new(&self.dxil);
        command.args(["run", "-j1"]).args(self.options.run.iter().flat_map(|arguments| arguments.split_whitespace()));
        command
    }

    /// Leaves DXC's output, or ours for it, where `-Fo` says. `test` is all the text that it can depend on.
    pub fn compile(&self, test: &str, level: &str, arguments: &[String]) -> Result<()> {
        let output =
            arguments.iter().skip_while(|&argument| argument != "-Fo").nth(1).context("DXC is given no -Fo")?;
        let mut hasher = DefaultHasher::new();
        (&self.dxc_version, test, level, arguments).hash(&mut hasher);
        let (extension, front_end_only) = if self.options.lower { ("hl.bc", Some("-fcgl")) } else { ("dxil", None) };
        let cached = self.folder.join(format!("compiled/{:016x}.{extension}", hasher.finish()));
        if !cached.exists() {
            // A DXC without SPIR-V refuses these, and they do nothing to DXIL.
            let arguments =
                arguments.iter().filter(|argument| !argument.starts_with("-fvk-") && !argument.starts_with("-fspv-"));
            succeed(Command::new(&self.dxc).arg(format!("-{level}")).args(front_end_only).args(arguments))?;
            fs::rename(output, &cached)?;
        }
        let lowering = self.options.lower.then(|| format!("-{level} --wave-size {}", wave_size(test)));
        match lowering.as_ref().or(self.options.through.as_ref()) {
            Some(passes) => succeed(
                Command::new(&self.dxil).arg("opt").arg(cached).args(passes.split_whitespace()).args(["-o", output]),
            ),
            None => Ok(fs::copy(cached, output).map(drop)?),
        }
    }
}

/// What a source's `[WaveSize]` asks for, which high-level IR does not record.
fn wave_size(source: &str) -> String {
    let attribute = source.split_once("[WaveSize(").and_then(|(_, rest)| rest.split_once(')'));
    attribute.map_or("any".to_owned(), |(sizes, _)| sizes.replace(' ', ""))
}

pub fn succeed(command: &mut Command) -> Result<()> {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}"))?;
    ensure!(output.status.success(), "{program}: {}: {}", output.status, excerpt(&output));
    Ok(())
}

/// The lines of a program's errors that tell most: the first mismatches, or else the first error.
pub fn excerpt(output: &Output) -> String {
    let errors = String::from_utf8_lossy(&output.stderr);
    let start = errors.lines().position(|line| line.ends_with("values differ:") || line.contains("error")).unwrap_or(0);
    errors.lines().skip(start).take(4).collect::<Vec<_>>().join("\n").trim_end().to_owned()
}
