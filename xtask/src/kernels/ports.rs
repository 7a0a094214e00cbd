//! The kernels in plain scalar Rust. Each takes and gives the words of its shader's resources.

/// The width and height of the picture that is blurred.
pub const PICTURE: usize = 256;

fn vectors(words: &[u32]) -> Vec<[f32; 4]> {
    words.as_chunks().0.iter().map(|vector| vector.map(f32::from_bits)).collect()
}

pub fn nbody(input: &[u32]) -> Vec<u32> {
    let bodies = vectors(input);
    let pull_on = |own: &[f32; 4]| {
        let mut pull = [0.0; 4];
        for other in &bodies {
            let offset = [0, 1, 2].map(|axis| other[axis] - own[axis]);
            let nearness = 1.0 / (offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2] + 0.01).sqrt();
            let strength = other[3] * nearness * nearness * nearness;
            (0..3).for_each(|axis| pull[axis] += offset[axis] * strength);
        }
        pull.map(f32::to_bits)
    };
    bodies.iter().flat_map(pull_on).collect()
}

pub fn bitonic(input: &[u32]) -> Vec<u32> {
    let mut sorted = input.to_vec();
    for keys in sorted.chunks_exact_mut(1024) {
        for size in (1..=10).map(|power| 1usize << power) {
            for gap in (0..size.ilog2()).rev().map(|power| 1 << power) {
                for pair in 0..512 {
                    let low = 2 * pair - (pair & (gap - 1));
                    let (least, most) = (keys[low].min(keys[low + gap]), keys[low].max(keys[low + gap]));
                    (keys[low], keys[low + gap]) = if low & size == 0 { (least, most) } else { (most, least) };
                }
            }
        }
    }
    sorted
}

pub fn blur(input: &[u32]) -> Vec<u32> {
    const TAPS: [(f32, f32); 5] =
        [(-3.230769, 0.070270), (-1.384615, 0.316216), (0.0, 0.227028), (1.384615, 0.316216), (3.230769, 0.070270)];
    let (texels, size) = (vectors(input), PICTURE as f32);
    let mix = |a: [f32; 4], b: [f32; 4], weight: f32| std::array::from_fn(|i| a[i] + (b[i] - a[i]) * weight);
    let neighbours = |coordinate: f32| {
        let position = (coordinate * size - 0.5).clamp(0.0, size - 1.0);
        (position as usize, (position as usize + 1).min(PICTURE - 1), position - position as usize as f32)
    };
    let sample = |u, v| {
        let ((left, right, across), (top, bottom, down)) = (neighbours(u), neighbours(v));
        let row = |y: usize| mix(texels[y * PICTURE + left], texels[y * PICTURE + right], across);
        mix(row(top), row(bottom), down)
    };
    let blurred = |index: usize| {
        let (x, y, mut sum) = ((index % PICTURE) as f32 + 0.5, (index / PICTURE) as f32 + 0.5, [0.0; 4]);
        for (down, row_weight) in TAPS {
            for (across, weight) in TAPS {
                let colour: [f32; 4] = sample((x + across) / size, (y + down) / size);
                (0..4).for_each(|channel| sum[channel] += colour[channel] * (weight * row_weight));
            }
        }
        sum.map(f32::to_bits)
    };
    (0..texels.len()).flat_map(blurred).collect()
}
