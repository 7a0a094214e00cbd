//! Changes to binary files. Most leave the frame around them sound, or few would get past it.

use dxil::container::parts::Code;
use dxil::container::{Container, Digest, Pdb};
use fastrand::Rng;

/// A number that is small, near `old`, or near a power of two.
pub fn number(old: u64, random: &mut Rng) -> u64 {
    let power = 1_u64 << [random.u8(..8), random.u8(..34), 31, 32, 63][random.usize(..5)];
    match random.u8(..10) {
        0 => old.wrapping_add(1),
        1 => old.wrapping_sub(1),
        2 => old ^ power,
        3 => power,
        4 => power - 1,
        5 => random.u64(..4).wrapping_neg(),
        6 => random.u64(..320),
        7 => random.u64(..36),
        _ => random.u64(..6),
    }
}

/// For bitcode: changes a few bits in a row, so that what follows stays in its place.
pub fn bits(input: &[u8], _: &[u8], random: &mut Rng) -> Vec<u8> {
    let (mut bytes, start) = (input.to_vec(), random.usize(..=input.len() * 8));
    let width = [1, 1, 1, 2, 3, 5, 6, 12][random.usize(..8)];
    for bit in (start..start + width).take_while(|bit| bit / 8 < input.len()) {
        bytes[bit / 8] ^= u8::from(bit == start || random.bool()) << (bit % 8);
    }
    bytes
}

/// For tables of 32-bit words.
pub fn words(input: &[u8], other: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = input.to_vec();
    // Headers and counts stand at the start, and buffers end in zeros.
    let reach = [64, 512, usize::MAX, usize::MAX][random.usize(..4)].min(input.len());
    let at = random.usize(..=reach / 4) * 4;
    let piece = |random: &mut Rng| other[random.usize(..=other.len() / 4) * 4..].iter().take(4 * random.usize(1..6));
    match (random.u8(..16), bytes[at..].first_chunk_mut()) {
        (0, _) => bytes.truncate(random.usize(..=input.len())),
        (1, _) | (_, None) => drop(bytes.splice(at..at, piece(random).copied())),
        (2 | 3, _) => bytes[at..].iter_mut().zip(piece(random)).for_each(|(byte, new)| *byte = *new),
        (4..=6, _) => return bits(input, other, random),
        (_, Some(word)) => *word = (number(u32::from_le_bytes(*word).into(), random) as u32).to_le_bytes(),
    }
    bytes
}

pub fn container(input: &[u8], other: &[u8], random: &mut Rng) -> Vec<u8> {
    let reframed = |random: &mut Rng| {
        let mut container = Container::parse(input).ok()?;
        change_part(&mut container, &Container::parse(other).ok()?, random)?;
        container.to_bytes().ok()
    };
    (random.u8(..32) > 0).then(|| reframed(random)).flatten().unwrap_or_else(|| words(input, other, random))
}

pub fn pdb(input: &[u8], other: &[u8], random: &mut Rng) -> Vec<u8> {
    let reframed = |random: &mut Rng| {
        let mut pdb = Pdb::parse(input).ok()?;
        change_part(&mut pdb.container, &Pdb::parse(other).ok()?.container, random)?;
        pdb.to_bytes().ok()
    };
    (random.u8(..4) > 0).then(|| reframed(random)).flatten().unwrap_or_else(|| words(input, other, random))
}

fn change_part(container: &mut Container, other: &Container, random: &mut Rng) -> Option<()> {
    container.digest = Digest::default();
    // Of two parts the larger, which has more to find.
    let [first, second] = [(); 2].map(|()| random.choice(0..container.parts.len()));
    let position = std::cmp::max_by_key(first?, second?, |&position| container.parts[position].data.len());
    let (name, data) = (container.parts[position].name, &container.parts[position].data);
    let twin = other.part(name).unwrap_or(data);
    container.parts[position].data = match random.u8(..24) {
        0 => {
            container.remove(name);
            return Some(());
        }
        1 => return random.choice(&other.parts).map(|part| container.set(part.name, part.data.to_vec())),
        2 => twin.to_vec(),
        3.. if Code::parse(name, data).is_ok() => bits(data, twin, random),
        _ if Pdb::has_magic(data) => pdb(data, twin, random),
        _ if !data.contains(&0) && str::from_utf8(data).is_ok() => crate::words::damage(data, twin, random),
        _ => words(data, twin, random),
    }
    .into();
    Some(())
}
