//! The counts of an overdraw run, as a table and as a picture.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::{Export, Present, Table};

/// The colour of a pixel that was shaded so many times. The scale is fixed, so that two pictures can be compared.
const HEAT: [(u32, [u8; 3]); 7] = [
    (0, [0, 0, 0]),
    (1, [32, 64, 192]),
    (2, [32, 176, 96]),
    (4, [240, 224, 48]),
    (8, [240, 128, 32]),
    (16, [224, 32, 32]),
    (32, [255, 255, 255]),
];

/// How often each pixel was shaded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PixelCounts {
    /// The pixels in a row.
    pub width: u32,
    /// The rows.
    pub height: u32,
    /// The count of each pixel, row by row, as far as the buffer went.
    pub hits: Vec<u32>,
    /// The sum of each pixel's weights, if those were added up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub costs: Option<Vec<u32>>,
}

impl PixelCounts {
    /// The counts as a PNG image: black for none, then blue, green, yellow, orange, red and white for 1 to 32.
    pub fn heat_map(&self) -> Vec<u8> {
        let palette: Vec<u8> = (0..=HEAT[HEAT.len() - 1].0).flat_map(colour).collect();
        let hottest = palette.len() as u32 / 3 - 1;
        let mut indices: Vec<u8> = self.hits.iter().map(|&count| count.min(hottest) as u8).collect();
        indices.resize(self.width as usize * self.height as usize, 0);

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&indices));
        written.expect("the picture has pixels, and as many as its size says");
        file
    }
}

fn colour(count: u32) -> [u8; 3] {
    let above = HEAT.iter().position(|&(stop, _)| stop >= count).unwrap_or(HEAT.len() - 1).max(1);
    let ((low, cold), (high, hot)) = (HEAT[above - 1], HEAT[above]);
    let mix = |cold: u8, hot: u8| (u32::from(cold) * (high - count) + u32::from(hot) * (count - low)) / (high - low);
    std::array::from_fn(|channel| mix(cold[channel], hot[channel]) as u8)
}

impl Present for PixelCounts {
    fn export(&self, format: Export) -> Option<Vec<u8>> {
        (format == Export::Png).then(|| self.heat_map())
    }
}

impl fmt::Display for PixelCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // For each count: how many pixels have it, and the first that does.
        let mut histogram = BTreeMap::<u32, (u64, u32)>::new();
        for (&count, pixel) in self.hits.iter().zip(0..).filter(|&(&count, _)| count != 0) {
            histogram.entry(count).or_insert((0, pixel)).0 += 1;
        }
        let covered: u64 = histogram.values().map(|&(pixels, _)| pixels).sum();
        if covered == 0 {
            return writeln!(f, "No pixel was shaded.");
        }
        let shaded: u64 = self.hits.iter().copied().map(u64::from).sum();
        let (Self { width, height, .. }, mean) = (self, shaded as f64 / covered as f64);
        writeln!(f, "{covered} of {width}x{height} pixels were shaded, {shaded} times in all: {mean:.2} times each.")?;
        if let Some(costs) = &self.costs {
            writeln!(f, "Their cost is {}.", costs.iter().copied().map(u64::from).sum::<u64>())?;
        }
        let mut table = Table::new(["times", "pixels", "first at"]);
        for (count, (pixels, first)) in histogram {
            table.row([&count, &pixels, &format_args!("{},{}", first % width, first / width)]);
        }
        table.fmt(f)
    }
}
