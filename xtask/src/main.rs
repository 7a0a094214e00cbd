//! `cargo xtask`.

#[cfg(unix)]
use clap::Parser;

/// Benchmarks, corpus checks and comparisons with DXC, whose programs are in the folder that DXC_BIN names.
#[cfg(unix)]
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Bench(xtask::bench::Bench),
    /// Put our outputs through DXC's validator, and compare them with their inputs as DXC sees both
    #[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
    Conform {
        #[command(flatten)]
        outputs: xtask::outputs::Outputs,
        #[command(subcommand)]
        other: Option<Conformance>,
    },
    Corpus(xtask::corpus::Corpus),
    Damage(xtask::damage::Damage),
    Catalogue(xtask::catalogue::Catalogue),
    Instrument(xtask::instrument::Instrument),
    Quality(xtask::quality::Quality),
    Scale(xtask::scale::Scale),
    Equiv(xtask::equiv::Equiv),
    Kernels(xtask::kernels::Kernels),
    #[command(name = xtask::dxc::WORKER_COMMAND, hide = true)]
    DxcWorker,
    #[cfg(feature = "spirv")]
    #[command(name = xtask::spirv::WORKER_COMMAND, hide = true)]
    SpirvWorker,
    Fuzz(xtask::fuzz::Fuzz),
}

/// The other kinds of conformance.
#[cfg(unix)]
#[derive(clap::Subcommand)]
enum Conformance {
    Lower(xtask::lower::Lower),
    Dxopt(xtask::dxopt::Dxopt),
    Offload(xtask::offload::Offload),
    Pix(xtask::pix::Pix),
    #[cfg(feature = "spirv")]
    Spirv(xtask::spirv::Spirv),
    Rejections(xtask::lower::Rejections),
    Verdicts(xtask::verdicts::Verdicts),
}

#[cfg(not(unix))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("these chores need a Unix-like system")
}

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(task) => task.run(),
        Task::Conform { outputs, other: None } => outputs.run(),
        Task::Conform { other: Some(Conformance::Lower(task)), .. } => task.run(),
        Task::Conform { other: Some(Conformance::Rejections(task)), .. } => task.run(),
        Task::Conform { other: Some(Conformance::Offload(task)), .. } => task.run(),
        Task::Conform { other: Some(Conformance::Verdicts(task)), .. } => task.run(),
        Task::Conform { other: Some(Conformance::Pix(task)), .. } => task.run(),
        #[cfg(feature = "spirv")]
        Task::Conform { other: Some(Conformance::Spirv(task)), .. } => task.run(),
        #[cfg(feature = "spirv")]
        Task::SpirvWorker => xtask::spirv::translate_input(),
        Task::Conform { other: Some(Conformance::Dxopt(task)), .. } => task.run(),
        Task::Corpus(task) => task.run(),
        Task::Damage(task) => task.run(),
        Task::Catalogue(task) => task.run(),
        Task::Instrument(task) => task.run(),
        Task::Quality(task) => task.run(),
        Task::Fuzz(task) => task.run(),
        Task::Scale(task) => task.run(),
        Task::Equiv(task) => task.run(),
        Task::Kernels(task) => task.run(),
        Task::DxcWorker => xtask::dxc::serve(),
    }
}
