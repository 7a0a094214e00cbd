//! `cargo xtask`.

use clap::Parser;

/// Benchmarks, corpus checks and comparisons with DXC, whose programs are in the folder that DXC_BIN names.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    #[command(name = xtask::dxc::WORKER_COMMAND, hide = true)]
    DxcWorker,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::DxcWorker => xtask::dxc::serve(),
    }
}
