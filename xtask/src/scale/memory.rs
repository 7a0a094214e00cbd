//! Peak memory on the largest shaders: ours from high-level IR, and DXC's from the source.

use std::cmp::Reverse;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::cpu_time::Usage;
use crate::{dxc, samples};

const SHADERS: usize = 3;

/// Each high-level form, our level for it, and DXC's flags.
const LEVELS: [(&str, &str, &str); 2] = [("hl.bc", "-O3", "-O3"), ("hl-debug.bc", "-Od", "-Od -Zi -Qembed_debug")];

/// The sources are in the folder `shaders` beside `corpus`, and their flags and sizes in its manifest.
pub fn compare_peaks(dxil: &Path, corpus: &Path) -> Result<()> {
    let manifest = String::from_utf8(samples::read(&corpus.join("manifest.tsv"))?)?;
    let mut rows: Vec<Vec<&str>> = manifest.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    rows.sort_by_key(|row| Reverse(row.get(2).and_then(|size| size.parse::<u32>().ok())));
    let output = tempfile::NamedTempFile::new()?;
    for row in rows.iter().take(SHADERS) {
        let [name, flags, ..] = row[..] else { continue };
        for (form, level, level_flags) in LEVELS {
            let (mut ours, mut theirs) = (Command::new(dxil), Command::new(dxc::programs()?.join("dxc")));
            ours.args(["opt", level, "--wave-size=any", "-o"]).arg(output.path());
            ours.arg(corpus.join(format!("{name}.{form}")));
            theirs.args(flags.split(' ').chain(level_flags.split(' '))).args(["-no-warnings", "-Fo"]);
            theirs.arg(output.path()).arg(corpus.join(format!("../shaders/{name}.hlsl")));
            let (ours, theirs) = (Usage::of(&mut ours)?, Usage::of(&mut theirs)?);
            let share = ours.peak as f64 / theirs.peak as f64;
            println!("{name:28} {level} ours {ours}, DXC {theirs}: {share:.2} of its memory");
        }
    }
    Ok(())
}
