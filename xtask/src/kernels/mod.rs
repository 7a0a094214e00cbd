//! `cargo xtask kernels`: the executor's speed beside plain scalar Rust.

mod ports;

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use dxil::exec::texture::{Format, Sampler, Shape, Texture};
use dxil::exec::{BufferView, Descriptor, Layout, Machine, Options, Resources, Slot};
use dxil::shader::{ResourceClass, Shader};

use self::ports::PICTURE;
use crate::{cpu_time, samples};

/// How many times the time of its port a kernel may take on one thread.
const TARGET: f64 = 3.0;

/// Time the executor on three kernels, beside ports of them to plain Rust
#[derive(clap::Args)]
pub struct Kernels {
    /// Of this many runs, the quickest counts
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

/// A shader that reads `t0` and writes as many words to `u0`.
struct Kernel {
    name: &'static str,
    compiled: &'static [u8],
    port: fn(&[u32]) -> Vec<u32>,
    words: usize,
    /// Of both buffers; `None` for pictures.
    stride: Option<u32>,
    grid: [u32; 3],
    /// How far a float of the result may be from the port's, as a share of the largest.
    tolerance: f32,
}

const KERNELS: [Kernel; 3] = [
    Kernel {
        name: "n-body",
        compiled: include_bytes!("../../kernels/nbody.dxil"),
        port: ports::nbody,
        words: 4 * 4096,
        stride: Some(16),
        grid: [4096 / 128, 1, 1],
        tolerance: 1e-4,
    },
    Kernel {
        name: "bitonic sort",
        compiled: include_bytes!("../../kernels/bitonic.dxil"),
        port: ports::bitonic,
        words: 256 * 1024,
        stride: Some(4),
        grid: [256, 1, 1],
        tolerance: 0.0,
    },
    Kernel {
        name: "texture blur",
        compiled: include_bytes!("../../kernels/blur.dxil"),
        port: ports::blur,
        words: 4 * PICTURE * PICTURE,
        stride: None,
        grid: [PICTURE as u32 / 8, PICTURE as u32 / 8, 1],
        tolerance: 1e-4,
    },
];

impl Kernels {
    /// Fails if a result is wrong or depends on the threads, or if a kernel is too slow.
    pub fn run(self) -> Result<()> {
        let threads = std::thread::available_parallelism()?.get().max(2);
        let mut worst: f64 = 0.0;
        for kernel in &KERNELS {
            let shader = samples::shader(kernel.compiled)?;
            let mut random = fastrand::Rng::with_seed(1);
            let input: Vec<u32> = (0..kernel.words).map(|_| random.f32().to_bits()).collect();
            let [mut port, mut alone, mut spread] = [Duration::MAX; 3];
            for _ in 0..self.runs {
                let start = cpu_time::of_thread();
                let expected = (kernel.port)(black_box(&input));
                port = port.min(cpu_time::of_thread() - start);
                let (output, time, _) = kernel.execute(&shader, &input, 1)?;
                let (spread_output, _, elapsed) = kernel.execute(&shader, &input, threads)?;
                (alone, spread) = (alone.min(time), spread.min(elapsed));
                ensure!(kernel.agrees(&expected, &output), "{} and its port disagree", kernel.name);
                ensure!(output == spread_output, "{} gives another result on {threads} threads", kernel.name);
            }
            let ratio = alone.div_duration_f64(port);
            let name = kernel.name;
            println!(
                "{name:12}  Rust {port:6.1?}  one thread {alone:7.1?} ({ratio:.2} times)  {threads} threads {spread:7.1?} by the clock"
            );
            worst = worst.max(ratio);
        }
        ensure!(worst <= TARGET, "a kernel takes more than {TARGET} times as long as its port");
        Ok(())
    }
}

impl Kernel {
    /// The output, and what decoding and running took: of this thread's processor time, and by the clock.
    fn execute(&self, shader: &Shader, input: &[u32], threads: usize) -> Result<(Vec<u32>, Duration, Duration)> {
        let mut resources = Resources::default();
        let bytes: Vec<u8> = input.iter().flat_map(|word| word.to_le_bytes()).collect();
        let slot = |class| Slot::Register { class, space: 0, register: 0 };
        let mut bind = |class, bytes: Vec<u8>| {
            let shape = Shape::flat(PICTURE as u32, PICTURE as u32);
            let descriptor = match self.stride {
                Some(stride) => {
                    Descriptor::Buffer(BufferView::new(resources.add_buffer(bytes), Layout::Structured(stride)))
                }
                None => Descriptor::Texture(resources.add_texture(Texture::from_bytes(shape, Format::FLOAT4, &bytes))),
            };
            resources.bind(slot(class), descriptor.clone());
            descriptor
        };
        let output = bind(ResourceClass::Uav, vec![0; bytes.len()]);
        bind(ResourceClass::Srv, bytes);
        resources.bind(slot(ResourceClass::Sampler), Descriptor::Sampler(Sampler::default()));

        let (start, clock) = (cpu_time::of_thread(), Instant::now());
        let options = Options { threads, ..Options::default() };
        Machine::new(shader, &shader.facts.entry_points[0], &options)?.dispatch(&mut resources, self.grid)?;
        let (time, elapsed) = (cpu_time::of_thread() - start, clock.elapsed());

        let bytes = match output {
            Descriptor::Buffer(BufferView { storage: dxil::exec::Storage::Bytes(buffer), .. }) => {
                resources[buffer].to_vec()
            }
            Descriptor::Texture(texture) => resources[texture].to_bytes(),
            _ => unreachable!("it was bound above"),
        };
        Ok((bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect(), time, elapsed))
    }

    fn agrees(&self, expected: &[u32], actual: &[u32]) -> bool {
        let largest = expected.iter().map(|&word| f32::from_bits(word).abs()).fold(0.0, f32::max);
        let is_near = |(&a, &b)| (f32::from_bits(a) - f32::from_bits(b)).abs() <= self.tolerance * largest;
        expected.len() == actual.len() && expected.iter().zip(actual).all(is_near)
    }
}
