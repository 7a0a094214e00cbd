//! The subcommands. Each is a struct of arguments with a `run` method, which takes the run's [`Claims`] if it
//! writes files.

mod assemble;
mod completions;
mod dap;
mod debug;
mod decode;
mod dis;
mod dxopt;
mod equiv;
mod info;
mod instrument;
mod opt;
mod passes;
mod run;
mod sign;
mod specialize;
mod validate;

pub use dxopt::Dxopt;

use crate::files::Claims;

// Only the subcommand that runs has its arguments set up.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    Opt(opt::Opt),
    Specialize(specialize::Specialize),
    Validate(validate::Validate),
    Sign(sign::Sign),
    Instrument(instrument::Instrument),
    Decode(decode::Decode),
    Run(run::Run),
    Debug(debug::Debug),
    Dap(dap::Dap),
    Dis(dis::Dis),
    As(assemble::Assemble),
    Equiv(equiv::Equiv),
    Info(info::Info),
    Passes(passes::Passes),
    Dxopt(Dxopt),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, claims: Claims) -> anyhow::Result<()> {
        match self {
            Self::Opt(command) => command.run(claims),
            Self::Specialize(command) => command.run(claims),
            Self::Validate(command) => command.run(),
            Self::Sign(command) => command.run(claims),
            Self::Instrument(command) => command.run(claims),
            Self::Decode(command) => command.run(claims),
            Self::Run(command) => command.run(claims),
            Self::Debug(command) => command.run(claims),
            Self::Dap(command) => command.run(),
            Self::Dis(command) => command.run(claims),
            Self::As(command) => command.run(claims),
            Self::Equiv(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Passes(command) => command.run(),
            Self::Dxopt(command) => command.run(claims),
            Self::Completions(command) => command.run(),
        }
    }
}
