use super::*;

const RED: Format = Format::new(Channel::Float32, 1);

/// Each texel holds its own index.
fn numbered(shape: Shape) -> Texture {
    Texture::from_fn(shape, RED, |index| [(index as f32).to_bits(); 4])
}

fn at(coordinates: [f32; 4]) -> Lookup {
    Lookup { coordinates, ..Lookup::default() }
}

fn red(texture: &Texture, sampler: &Sampler, coordinates: [f32; 4], lod: f32) -> f32 {
    f32::from_bits(texture.sample(sampler, &at(coordinates), lod, 0.0)[0])
}

#[test]
fn formats_round_clamp_and_fill_in_missing_channels() {
    let short = Format::new(Channel::Sint16, 2);
    assert_eq!(short.quantize([70_000, -70_000i32 as u32, 5, 5]), [32767, -32768i32 as u32, 0, 1]);
    assert_eq!(short.decode(&[0xfe, 0xff, 2, 1]), [-2i32 as u32, 258, 0, 1]);
    let mut bytes = [0; 4];
    Format::new(Channel::Unorm8, 4).encode([-1.0, 0.5, 2.0, f32::NAN].map(f32::to_bits), &mut bytes);
    assert_eq!(bytes, [0, 128, 255, 0]);
}

#[test]
fn out_of_bounds_reads_are_blank_and_writes_are_dropped() {
    let mut texture = numbered(Shape { mips: 2, layers: Some(2), ..Shape::flat(4, 2) });
    assert_eq!(texture.load([1, 0, 1], 1)[0], 19f32.to_bits());
    let before = texture.clone();
    for (position, mip) in [([4, 0, 0], 0), ([0, 1, 0], 1), ([0, 0, 2], 0), ([0, 0, 0], 2), ([u32::MAX, 0, 0], 0)] {
        assert_eq!(texture.load(position, mip), [0, 0, 0, 1f32.to_bits()]);
        texture.store(position, mip, [7; 4]);
    }
    assert_eq!(texture, before);
    assert_eq!([1, 2].map(|mip| texture.shape().dimensions(mip)), [[2, 1, 2, 2], [0, 0, 0, 2]]);
}

#[test]
fn address_modes() {
    let row = numbered(Shape::flat(3, 1));
    for (address, expected) in [
        (Address::Clamp, [0.0, 0.0, 2.0, 2.0]),
        (Address::Repeat, [2.0, 1.0, 0.0, 1.0]),
        (Address::Mirror, [2.0, 1.0, 2.0, 1.0]),
        (Address::MirrorOnce, [2.0, 1.0, 2.0, 2.0]),
        (Address::Border, [9.0; 4]),
    ] {
        let sampler =
            Sampler { address: [address; 3], border: [9.0; 4], mag_filter: Filter::Nearest, ..Sampler::default() };
        assert_eq!(
            [-3.5, -1.5, 3.5, 4.5].map(|x| red(&row, &sampler, [x / 3.0, 0.5, 0.0, 0.0], 0.0)),
            expected,
            "{address:?}"
        );
    }
}

#[test]
fn filtering_blends_texels_slices_and_mips() {
    let sampler = Sampler::default();
    let picture = numbered(Shape { mips: 2, ..Shape::flat(2, 2) });
    assert_eq!([0.0, 0.5, 9.0].map(|lod| red(&picture, &sampler, [0.5; 4], lod)), [1.5, 2.75, 4.0]);
    assert_eq!(red(&picture, &Sampler { reduction: Reduction::Maximum, ..sampler }, [0.5; 4], 0.0), 3.0);
    let volume = numbered(Shape { dimension: Dimension::Three, size: [2; 3], ..Shape::flat(2, 2) });
    assert_eq!(red(&volume, &sampler, [0.5; 4], 0.0), 3.5);
    assert_eq!(picture.lod([0.0; 3], [2.0, 0.0, 99.0], [0.0, 0.5, 99.0]), 2.0);
    // The system's own logarithm may round otherwise.
    for width in (1..1000u16).map(f32::from) {
        assert_eq!(picture.lod([0.0; 3], [width / 2.0, 0.0, 0.0], [0.0; 3]), 0.5 * libm::log2f(width * width));
    }
}

#[test]
fn gather_goes_counter_clockwise_and_comparison_comes_before_blending() {
    let (picture, sampler) = (numbered(Shape::flat(2, 2)), Sampler::default());
    assert_eq!(picture.gather(&sampler, &at([0.5; 4]), 0).map(f32::from_bits), [2.0, 3.0, 1.0, 0.0]);
    let compare = Lookup { reference: Some(1.0), ..at([0.5; 4]) };
    assert_eq!(f32::from_bits(picture.sample(&sampler, &compare, 0.0, 0.0)[0]), 0.75);
}

#[test]
fn cubes_have_no_seams() {
    let mut random = fastrand::Rng::with_seed(1);
    let cube = Texture::seeded(Shape::seeded(Dimension::Cube, false, false, &mut random), RED, &mut random);
    for _ in 0..200 {
        let (a, b) = (random.usize(..3), random.usize(1..3));
        let mut edge = [random.f32() * 1.6 - 0.8; 4];
        for axis in [a, (a + b) % 3] {
            edge[axis] = if random.bool() { 1.0 } else { -1.0 };
        }
        let [near, far] = [0.9999, 1.0001].map(|scale| {
            let mut direction = edge;
            direction[a] *= scale;
            red(&cube, &Sampler::default(), direction, 0.0)
        });
        assert!((near - far).abs() < 0.01, "{edge:?}: {near} and {far}");
    }
    let faces = numbered(Shape { dimension: Dimension::Cube, ..Shape::flat(1, 1) });
    assert_eq!(red(&faces, &Sampler::default(), [0.0, -1.0, 0.0, 0.0], 0.0), 3.0);
}

#[test]
fn any_coordinates_give_a_value_of_the_texture() {
    let mut random = fastrand::Rng::with_seed(2);
    let odd = [f32::NAN, f32::INFINITY, f32::MIN, -0.0, 0.3, 1.0, 1e9];
    for dimension in [Dimension::One, Dimension::Two, Dimension::Three, Dimension::Cube] {
        let shape = Shape::seeded(dimension, dimension != Dimension::Three, false, &mut random);
        let texture = Texture::seeded(shape, RED, &mut random);
        for _ in 0..500 {
            let sampler = Sampler::seeded(&mut random);
            let mut pick = || odd[random.usize(..odd.len())];
            let value = red(&texture, &sampler, std::array::from_fn(|_| pick()), pick());
            assert!((0.0..=1.0).contains(&value));
        }
    }
}
