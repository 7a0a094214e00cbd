//! Stands in for the suite's `imgdiff` and its `PixelPercent` rule.

use std::fs::File;
use std::io::BufReader;

use anyhow::{Context, Result, ensure};

/// Two colours differ visibly if they are further apart than this in CIELAB.
const VISIBLE: f64 = 2.3;
/// The share of pixels that may, which is the same in every test of the suite.
const ALLOWED_SHARE: f64 = 0.002;

pub fn compare(actual: &str, golden: &str) -> Result<()> {
    let [actual, golden] = [actual, golden].map(|path| read(path).with_context(|| path.to_owned()));
    let ((size, actual), (golden_size, golden)) = (actual?, golden?);
    ensure!(size == golden_size, "the image is {size:?}, and the golden one {golden_size:?}");
    let is_visible = |(a, b): &(&[f64; 3], &[f64; 3])| (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2]) > VISIBLE;
    let share = actual.iter().zip(&golden).filter(is_visible).count() as f64 / actual.len() as f64;
    ensure!(share <= ALLOWED_SHARE, "{:.2}% of pixels differ from the golden image", 100.0 * share);
    Ok(())
}

/// The size of an image with 16 bits to a channel, and its colours in CIELAB.
fn read(path: &str) -> Result<([u32; 2], Vec<[f64; 3]>)> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().context("the image is too large")?];
    let info = reader.next_frame(&mut bytes)?;
    let channels = info.color_type.samples();
    ensure!(info.bit_depth == png::BitDepth::Sixteen && channels >= 3, "this is not 16-bit colour");
    let color =
        |pixel: &[[u8; 2]]| lab([0, 1, 2].map(|channel| f64::from(u16::from_be_bytes(pixel[channel])) / 65535.0));
    Ok(([info.width, info.height], bytes.as_chunks().0.chunks(channels).map(color).collect()))
}

/// Like `imgdiff`, this applies a display's gamma first, and sets channels of up to 1 against a white of 100.
fn lab(color: [f64; 3]) -> [f64; 3] {
    let [red, green, blue] = color.map(|channel| channel.powf(2.2f64.recip()));
    let [x, y, z] = [
        (0.4124564 * red + 0.3575761 * green + 0.1804375 * blue) / 95.047,
        (0.2126729 * red + 0.7151522 * green + 0.0721750 * blue) / 100.0,
        (0.0193339 * red + 0.1191920 * green + 0.9503041 * blue) / 108.883,
    ]
    .map(|share| if share > 216.0 / 24389.0 { share.cbrt() } else { (24389.0 / 27.0 * share + 16.0) / 116.0 });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}
