//! `cargo xtask`.

use clap::Parser;

/// Benchmarks, corpus checks and comparisons with DXC, whose programs are in the folder that DXC_BIN names.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Bench(xtask::bench::Bench),
    Conform(xtask::outputs::Outputs),
    Corpus(xtask::corpus::Corpus),
    #[command(name = xtask::dxc::WORKER_COMMAND, hide = true)]
    DxcWorker,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(task) => task.run(),
        Task::Conform(task) => task.run(),
        Task::Corpus(task) => task.run(),
        Task::DxcWorker => xtask::dxc::serve(),
    }
}
