//! The command, run as users run it.

mod bad_input;
mod batches;
mod debug;
mod debug_info;
mod dxopt;
mod files;
mod instrument;
mod manners;
mod nothing_lost;
mod passes;
mod reports;
mod run;
mod specialize;
mod targets;
mod validation;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// An empty folder to run the command in, but for a few shaders.
struct Folder(TempDir);

/// How a run ended.
struct Ran {
    status: Option<i32>,
    stdout: Vec<u8>,
    stderr: String,
}

/// Text as Windows PowerShell redirects it.
fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.trim_start_matches('\u{feff}')).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("text.dxil", include_bytes!("../../../../examples/ui_sdf_text_ps.dxil"));
        folder.write("pairs.dxil", include_bytes!("../fixtures/pairs.dxil"));
        folder.write("stripped.dxil", include_bytes!("../fixtures/stripped.dxil"));
        folder.write("pairs.pdb", include_bytes!("../fixtures/pairs.pdb"));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Arguments are separated by spaces; a `~` stands for a space within one.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dxil"));
        command.current_dir(&self.0).args(arguments.split(' ').map(|argument| argument.replace('~', " ")));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn feed(&self, arguments: &str, stdin: &[u8]) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin).unwrap();
        let output = child.wait_with_output().unwrap();
        Ran { status: output.status.code(), stdout: output.stdout, stderr: String::from_utf8(output.stderr).unwrap() }
    }

    fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, &[])
    }

    /// The standard output of a run that has to succeed.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, Some(0), "dxil {arguments}: {}", ran.stderr);
        String::from_utf8(ran.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(arguments)).unwrap()
    }

    /// Checks that a run ends with `status`, and a message that has all of `phrases`.
    #[track_caller]
    fn fails(&self, arguments: &str, status: i32, phrases: &[&str]) {
        let Ran { status: actual, stderr, .. } = self.run(arguments);
        assert_eq!(actual, Some(status), "dxil {arguments}: {stderr}");
        assert!(phrases.iter().all(|phrase| stderr.contains(phrase)), "dxil {arguments}: {stderr}");
    }

    /// The names of a container's parts.
    #[track_caller]
    fn parts(&self, name: &str) -> Vec<String> {
        let bytes = self.read(name);
        dxil::container::Container::parse(&bytes).unwrap().parts.iter().map(|part| part.name.to_string()).collect()
    }

    /// The content of a container's part.
    #[track_caller]
    fn part(&self, name: &str, part: &str) -> Vec<u8> {
        let bytes = self.read(name);
        let parts = dxil::container::Container::parse(&bytes).unwrap().parts;
        parts.iter().find(|it| it.name.to_string() == part).expect(part).data.to_vec()
    }

    #[track_caller]
    fn has_part(&self, name: &str, part: &str) -> bool {
        self.parts(name).iter().any(|it| it == part)
    }
}
