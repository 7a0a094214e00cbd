//! Stands in for the suite's `imgdiff`, and is stricter: that takes a change of many levels for invisible.

use std::fs::File;
use std::io::BufReader;

use anyhow::{Context, Result, ensure};

/// A pixel differs if any channel is further off than this, of 255.
const TOLERANCE: u8 = 1;
/// The share of pixels that may differ, which is what every test of the suite allows.
const ALLOWED_SHARE: f64 = 0.002;

pub fn compare(actual: &str, golden: &str) -> Result<()> {
    let [actual, golden] = [actual, golden].map(|path| read(path).with_context(|| path.to_owned()));
    let ((info, actual), (golden_info, golden)) = (actual?, golden?);
    ensure!(info == golden_info, "the image is {info:?}, and the golden one {golden_info:?}");
    let size = info.color_type.samples();
    let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > TOLERANCE);
    let count = actual.chunks(size).zip(golden.chunks(size)).filter(differs).count();
    let share = count as f64 / f64::from(info.width * info.height);
    ensure!(share <= ALLOWED_SHARE, "{:.2}% of pixels differ from the golden image", 100.0 * share);
    Ok(())
}

fn read(path: &str) -> Result<(png::OutputInfo, Vec<u8>)> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().context("the image is too large")?];
    Ok((reader.next_frame(&mut pixels)?, pixels))
}
