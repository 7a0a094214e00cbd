//! How far each result of the first shader can move, learnt from running it under variations.

use rustc_hash::FxHashMap;

use super::outcome::{Kind, Outcome, Place};

/// A result may be this many times as far from the reference as any variation's was.
const MARGIN: f64 = 3.0;

/// A place where a run disagrees with the reference.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deviation {
    pub place: Place,
    pub kind: Kind,
    /// The reference's word and the run's; `None` where nothing was written.
    pub bits: [Option<u32>; 2],
    /// Infinite if only one has a word.
    pub distance: [f64; 2],
    pub time: u32,
}

impl Deviation {
    /// What the reference and the run have there, in words.
    pub fn values(&self) -> [String; 2] {
        self.bits.map(|bits| match (self.place, bits) {
            (Place::Endless, None) => "finite".to_owned(),
            (Place::Endless, Some(_)) => "endless".to_owned(),
            (Place::Discarded(_), _) => if bits.is_some() { "set" } else { "clear" }.to_owned(),
            (_, None) => "absent".to_owned(),
            (_, Some(bits)) => self.kind.show(bits),
        })
    }
}

/// Where `run` disagrees with `reference`. Memory that only one of them wrote is compared with its `initial` content.
pub(super) fn deviations(
    reference: &Outcome,
    run: &Outcome,
    initial: impl Fn(&Place) -> Option<u32>,
) -> Vec<Deviation> {
    let mut found = Vec::new();
    let mut compare = |place: &Place, kind: Kind, time, bits: [Option<u32>; 2]| {
        let bits = bits.map(|bits| bits.or_else(|| initial(place)));
        let distance = match bits {
            [Some(a), Some(b)] if a == b => return,
            [Some(a), Some(b)] => kind.distance(a, b),
            _ => [f64::INFINITY; 2],
        };
        if distance != [0.0; 2] {
            found.push(Deviation { place: *place, kind, bits, distance, time });
        }
    };
    let mut in_both = 0;
    for (place, word) in reference {
        let other = run.get(place).map(|other| other.bits);
        in_both += usize::from(other.is_some());
        compare(place, word.kind, word.time, [Some(word.bits), other]);
    }
    if in_both < run.len() {
        for (place, word) in run.iter().filter(|(place, _)| !reference.contains_key(place)) {
            compare(place, word.kind, word.time, [None, Some(word.bits)]);
        }
    }
    found
}

/// The greatest distances seen in each place.
#[derive(Default)]
pub(super) struct Tolerance(FxHashMap<Place, [f64; 2]>);

impl Tolerance {
    /// Whether no variation has changed anything.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn allows(&self, deviation: &Deviation) -> bool {
        self.0
            .get(&deviation.place)
            .is_some_and(|seen| (0..2).all(|half| deviation.distance[half] <= MARGIN * seen[half]))
    }

    /// Learns from a variation's deviations. What depends on something undefined may be anything.
    /// Returns how many of them were not allowed before.
    pub fn learn(&mut self, deviations: &[Deviation], are_undefined: bool) -> usize {
        let surprises = deviations.iter().filter(|deviation| !self.allows(deviation)).count();
        for deviation in deviations {
            for (seen, distance) in self.0.entry(deviation.place).or_default().iter_mut().zip(deviation.distance) {
                *seen = if are_undefined && distance > 0.0 { f64::INFINITY } else { seen.max(distance) };
            }
        }
        surprises
    }
}
