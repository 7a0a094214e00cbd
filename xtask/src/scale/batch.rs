//! A build farm's batch, on one thread and on two.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::cpu_time::Usage;
use crate::samples;

const SHADERS: usize = 10_000;

/// Optimizes copies of the `-Od` shaders of `corpus`: a tenth of the batch, then all of it on one thread and on two.
pub fn compare_threads(dxil: &Path, corpus: &Path) -> Result<()> {
    let (folder, originals) = (tempfile::tempdir()?, samples::find(corpus, &[".od.dxil"])?);
    let name = |number| format!("{number}.dxil");
    for (inputs, count) in [("few", SHADERS / 10), ("all", SHADERS)] {
        fs::create_dir(folder.path().join(inputs))?;
        for (number, original) in originals.iter().cycle().take(count).enumerate() {
            fs::copy(original, folder.path().join(inputs).join(name(number)))?;
        }
    }
    let mut walls = Vec::new();
    for (inputs, threads) in [("few", 2), ("all", 1), ("all", 2)] {
        let (arguments, start) = (format!("opt {inputs} -j{threads} --out-dir {inputs}-{threads}"), Instant::now());
        let usage = Usage::of(Command::new(dxil).args(arguments.split(' ')).current_dir(&folder))?;
        walls.push(start.elapsed());
        println!("dxil {arguments}: {usage}, {:.2?} on the clock", start.elapsed());
    }
    for number in 0..SHADERS {
        let [one, two] =
            ["all-1", "all-2"].map(|outputs| samples::read(&folder.path().join(outputs).join(name(number))));
        ensure!(one? == two?, "{} differs between one thread and two", name(number));
    }
    println!("two threads give the same bytes, {:.2} times as fast", walls[1].div_duration_f64(walls[2]));
    Ok(())
}
