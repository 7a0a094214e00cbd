//! Checking that damaged containers are refused with a cause.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use dxil::Level;
use dxil::container::Container;
use fastrand::Rng;

use crate::cpu_time;
use crate::samples::{self, Selection};

/// Far more than any sound shader takes.
const HANG: Duration = Duration::from_secs(10);

/// The hash in a container's header.
const HASH: std::ops::Range<usize> = 4..20;

/// A command's name, and why it refuses a file, if it does.
type Command = (&'static str, fn(&[u8]) -> Option<String>);

const COMMANDS: [Command; 3] = [
    ("validate", |bytes| match dxil::validate(bytes, Default::default()) {
        Ok(report) => (!report.is_valid()).then(|| report.to_string()),
        Err(error) => Some(error.to_string()),
    }),
    ("dis", |bytes| dxil::disassemble(bytes, None).err().map(|error| error.to_string())),
    ("opt", |bytes| dxil::optimize(bytes, &Level::O3.into()).err().map(|error| error.to_string())),
];

/// Put truncated and bit-flipped containers through validate, dis and opt: none may panic, hang or give no cause
#[derive(clap::Args)]
pub struct Damage {
    #[command(flatten)]
    selection: Selection,
    /// How many to make
    #[arg(long, default_value_t = 10_000)]
    count: u64,
    /// List each kind of message, with how often it came
    #[arg(long)]
    messages: bool,
}

impl Damage {
    /// Prints the counts.
    pub fn run(self) -> Result<()> {
        let mut files = Vec::new();
        for path in self.selection.paths()? {
            files.push((samples::read(&path)?, path));
        }
        files.retain(|(bytes, _)| Container::has_magic(bytes));
        ensure!(!files.is_empty(), "no container is selected");

        let (mut refusals, mut slowest, mut kinds) = ([0; COMMANDS.len()], Duration::ZERO, BTreeMap::new());
        let mut failures = Vec::new();
        for seed in 0..self.count {
            let mut random = Rng::with_seed(seed);
            let (sound, path) = &files[random.usize(..files.len())];
            let bytes = damaged(sound, &mut random);
            for ((name, command), refusals) in COMMANDS.into_iter().zip(&mut refusals) {
                let (start, case) = (cpu_time::of_thread(), format!("{name}, seed {seed}, {}", path.display()));
                let outcome = std::panic::catch_unwind(|| command(&bytes));
                slowest = slowest.max(cpu_time::of_thread() - start);
                ensure!(slowest < HANG, "{case}: it took {slowest:.1?}");
                let Some(message) = outcome.unwrap_or_else(|_| Some("a panic".to_owned())) else { continue };
                if message.split_whitespace().count() <= 3 || message.contains("a bug in dxil") {
                    failures.push(format!("{case}: {message}"));
                }
                *refusals += 1;
                kinds.entry(kind(&message)).or_insert((0, message)).0 += 1;
            }
        }
        for (count, example) in kinds.values().filter(|_| self.messages) {
            println!("{count:>6}  {}", example.lines().take(3).collect::<Vec<_>>().join(" |"));
        }
        ensure!(failures.is_empty(), "these give no cause in the input:\n{}", failures.join("\n"));
        println!(
            "{} damaged copies of {} containers: no panic, and at most {slowest:.2?} each",
            self.count,
            files.len()
        );
        for ((name, _), refusals) in COMMANDS.into_iter().zip(refusals) {
            println!("{name:>8} refuses {refusals}");
        }
        println!("Every refusal has a cause, of {} kinds", kinds.len());
        Ok(())
    }
}

/// One in five is cut short, and the others have up to four bits flipped. Half are unsigned, or the hash would stop all.
fn damaged(sound: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    if let Some(hash) = bytes.get_mut(HASH).filter(|_| random.bool()) {
        hash.fill(0);
    }
    if random.u8(..5) == 0 {
        bytes.truncate(random.usize(..sound.len()));
    } else {
        (0..random.choice([1, 1, 2, 4]).unwrap_or(1))
            .for_each(|_| bytes[random.usize(..sound.len())] ^= 1 << random.u8(..8));
    }
    bytes
}

/// The plain words of a message's first line.
fn kind(message: &str) -> String {
    let words = message.lines().take(1).flat_map(|line| line.split([' ', ':', ',']));
    words.filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())).collect()
}
