//! `dxil completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use dxil::registry;

use crate::{Arguments, report};

const EXAMPLES: &str = "\
Examples:
  dxil completions bash > ~/.local/share/bash-completion/completions/dxil
  dxil completions fish > ~/.config/fish/completions/dxil.fish
  dxil completions powershell | Out-String | Invoke-Expression";

/// Print the script that makes a shell complete commands, options and passes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        let mut parser = Arguments::command();
        parser.build();
        let passes = PossibleValuesParser::new(registry::all().map(|pass| pass.name));
        let offer_passes = |option: clap::Arg| match option.get_long() {
            Some("pass") => option.value_parser(passes.clone()),
            _ => option,
        };
        let mut script = Vec::new();
        let mut parser = parser.mut_subcommand("opt", |opt| opt.mut_args(offer_passes));
        clap_complete::generate(self.shell, &mut parser, "dxil", &mut script);
        report::print(script)
    }
}
