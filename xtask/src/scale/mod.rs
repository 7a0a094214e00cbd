//! `cargo xtask scale`: how time and memory grow with the input, for whole runs of the command.

mod batch;
mod shapes;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use self::shapes::SHAPES;
use crate::cpu_time::Usage;
use crate::{command, dxc, samples};

/// How much more ten times the input may take.
const MOST_GROWTH: f64 = 13.0;

/// What is done to each shape, after DXC's front end. Each job may take what an earlier one wrote.
const JOBS: [(&str, &str); 5] = [
    ("lower -O0", "opt high-level.bc -O0 -o stepped.dxil"),
    ("lower -O3", "opt high-level.bc -O3 -o optimized.dxil"),
    ("optimize", "opt stepped.dxil -O3 -o optimized.dxil"),
    ("validate", "validate stepped.dxil"),
    ("disassemble", "dis stepped.dxil -o listing.ll"),
];

/// Time the command on shaders of ten times the size, on a large batch, and beside DXC's peak memory
#[derive(clap::Args)]
pub struct Scale {
    /// A folder of shaders that make-corpus wrote, for the batch and for memory
    #[arg(default_value = "../shared/corpus/compiled")]
    folder: PathBuf,
    /// Only the shapes whose name contains this, or `batch` or `memory`
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// How often to run each; the best counts
    #[arg(long, default_value = "3")]
    rounds: std::num::NonZeroU32,
}

impl Scale {
    /// Fails if anything grows too fast.
    pub fn run(self) -> Result<()> {
        let (dxil, mut cliffs) = (command::build()?, 0);
        for shape in SHAPES.iter().filter(|shape| shape.name.contains(&self.only)) {
            let [small, large] = [1, 10].map(|times| self.measure(&dxil, &shape.source(shape.size * times)));
            for ((job, _), (small, large)) in JOBS.iter().zip(small?.into_iter().zip(large?)) {
                let (time, memory) = (large.time.div_duration_f64(small.time), large.peak as f64 / small.peak as f64);
                let is_cliff = time.max(memory) > MOST_GROWTH;
                cliffs += usize::from(is_cliff);
                let mark = if is_cliff { "  CLIFF" } else { "" };
                println!("{:20} {job:12} {small} -> {large}   {time:5.1}x time {memory:5.1}x memory{mark}", shape.name);
            }
        }
        if "batch".contains(&self.only) {
            batch::compare_threads(&dxil, &self.folder)?;
        }
        if "memory".contains(&self.only) {
            self.compare_memory(&dxil)?;
        }
        ensure!(cliffs == 0, "{cliffs} runs grow more than {MOST_GROWTH} times");
        Ok(())
    }

    fn measure(&self, dxil: &Path, source: &str) -> Result<Vec<Usage>> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("shape.hlsl"), source)?;
        let run = |program: &Path, arguments: &str| {
            Usage::of(Command::new(program).args(arguments.split(' ')).current_dir(&folder))
        };
        run(
            &dxc::programs()?.canonicalize()?.join("dxc"),
            "-T cs_6_0 -Zi -Qembed_debug -fcgl shape.hlsl -Fo high-level.bc",
        )?;
        let best = |arguments| {
            (1..self.rounds.get()).try_fold(run(dxil, arguments)?, |best, _| Ok(best.min(run(dxil, arguments)?)))
        };
        JOBS.iter().map(|(_, arguments)| best(arguments)).collect()
    }

    /// The three largest shaders: our peak from high-level IR, and DXC's from the source, at both levels.
    fn compare_memory(&self, dxil: &Path) -> Result<()> {
        let manifest = String::from_utf8(samples::read(&self.folder.join("manifest.tsv"))?)?;
        let mut rows: Vec<Vec<&str>> = manifest.lines().skip(1).map(|row| row.split('\t').collect()).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.get(2).and_then(|size| size.parse::<u32>().ok())));
        let output = tempfile::NamedTempFile::new()?;
        for row in rows.iter().take(3) {
            for (form, level, flags) in [("hl.bc", "-O3", "-O3"), ("hl-debug.bc", "-Od", "-Od -Zi -Qembed_debug")] {
                let (input, source) = (
                    self.folder.join(format!("{}.{form}", row[0])),
                    self.folder.join(format!("../shaders/{}.hlsl", row[0])),
                );
                let ours = Usage::of(
                    Command::new(dxil).args(["opt", level, "--wave-size=any", "-o"]).arg(output.path()).arg(input),
                )?;
                let mut dxc = Command::new(dxc::programs()?.join("dxc"));
                let theirs = Usage::of(
                    dxc.args(row[1].split(' ').chain(flags.split(' ')))
                        .args(["-no-warnings", "-Fo"])
                        .arg(output.path())
                        .arg(source),
                )?;
                println!(
                    "{:28} {level} ours {ours}, DXC {theirs}: {:.2} of its memory",
                    row[0],
                    ours.peak as f64 / theirs.peak as f64
                );
            }
        }
        Ok(())
    }
}
