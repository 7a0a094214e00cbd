//! The map: what to bind for an instrumented shader, and how to decode what it writes.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Error, Layout, Report, Result, Shortfall, Words};

/// What to bind for an instrumented shader, and how to decode what it writes. Every later release reads its JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// The version of the format.
    pub version: u32,
    /// What the user should know of the instrumented shader.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// One for each kind that was applied.
    pub instruments: Vec<Entry>,
}

/// One kind's part of a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// What to bind.
    pub buffers: Vec<BufferBinding>,
    /// How to decode it.
    #[serde(flatten)]
    pub layout: Layout,
}

/// An `RWByteAddressBuffer` that the application has to bind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BufferBinding {
    /// Its name in the shader's reflection.
    pub name: String,
    /// Its register space.
    pub space: u32,
    /// Its `u` register.
    pub register: u32,
    /// Its bytes.
    pub size: u32,
    /// Its position among the parameters of the shader's own root signature, if that has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root_parameter: Option<u32>,
    /// The words that do not start as zero.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub presets: Vec<Preset>,
}

/// A word that the application stores before the shader runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preset {
    /// Where, in bytes.
    pub offset: u32,
    /// What.
    pub value: u32,
}

/// An instruction that is observed. It displays as `file:line:column`, or by its number without debug information.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Site {
    /// Its number.
    pub instruction: u32,
    /// The source function that it is in.
    pub function: String,
    /// Empty if unknown.
    pub file: String,
    /// Counted from one; zero if unknown.
    pub line: u32,
    /// Counted from one; zero if unknown.
    pub column: u32,
    /// The text of the line, trimmed; empty if the source is not embedded.
    pub text: String,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "instruction {} of {}", self.instruction, self.function),
            line => write!(f, "{}:{line}:{}", self.file, self.column),
        }
    }
}

impl BufferBinding {
    /// What the buffer has to hold before the shader runs.
    pub fn initial_content(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.size as usize];
        for Preset { offset, value } in &self.presets {
            if let Some(word) = bytes.get_mut(*offset as usize..).and_then(<[u8]>::first_chunk_mut) {
                *word = value.to_le_bytes();
            }
        }
        bytes
    }
}

impl Map {
    /// The version that this release writes.
    pub const VERSION: u32 = 1;

    /// Reads a map of this release or an earlier one.
    pub fn from_json(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let text = text.trim_start_matches('\u{feff}');
        let damaged = |error: serde_json::Error| Error::BadMap(error.to_string());
        match serde_json::from_str(text).map_err(damaged)? {
            Versioned { version: 1..=Self::VERSION } => serde_json::from_str(text).map_err(damaged),
            Versioned { version } => {
                Err(Error::BadMap(format!("it has version {version}, and this release reads up to {}", Self::VERSION)))
            }
        }
    }

    /// The map as JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a map has only strings as keys") + "\n"
    }

    /// All buffers, in the order in which [`decode`](Self::decode) takes them.
    pub fn buffers(&self) -> impl Iterator<Item = &BufferBinding> {
        self.instruments.iter().flat_map(|entry| &entry.buffers)
    }

    /// Decodes what the shader wrote: one report for each kind that has a buffer. A buffer may be longer than the map
    /// asks for, as a readback heap often is; the rest is not decoded.
    pub fn decode(&self, buffers: &[impl AsRef<[u8]>]) -> Result<Vec<Report>> {
        let (expected, found) = (self.buffers().count(), buffers.len());
        if expected != found {
            return Err(Error::BufferCount { expected, found });
        }
        self.check_order(&buffers.iter().map(|bytes| bytes.as_ref().len()).collect::<Vec<_>>())?;
        let mut buffers = buffers.iter().map(AsRef::as_ref);
        let entries = self.instruments.iter().filter(|entry| !entry.buffers.is_empty());
        entries.map(|entry| entry.decode(&buffers.by_ref().take(entry.buffers.len()).collect::<Vec<_>>())).collect()
    }

    /// Fails if a buffer is too short for its place, and would not be after changing places with another.
    fn check_order(&self, given: &[usize]) -> Result<()> {
        let needed: Vec<_> = self.buffers().map(|buffer| buffer.size as usize).collect();
        let fits = |buffer: usize, place: usize| given[buffer] >= needed[place];
        for short in (0..given.len()).filter(|&buffer| !fits(buffer, buffer)) {
            if let Some(other) = (0..given.len()).find(|&other| fits(other, short) && fits(short, other)) {
                return Err(Error::BufferOrder(short.min(other) + 1, short.max(other) + 1));
            }
        }
        Ok(())
    }
}

impl Entry {
    fn decode(&self, buffers: &[&[u8]]) -> Result<Report> {
        let (mut words, mut warnings) = (Vec::new(), Vec::new());
        for (BufferBinding { name, size, .. }, bytes) in self.buffers.iter().zip(buffers) {
            let (own, rest) = bytes.split_at(bytes.len().min(*size as usize));
            words.push(Words(own));
            if rest.iter().any(|&byte| byte != 0) {
                warnings.push(format!(
                    "{name} has {size} bytes, but {} were given, and the rest is not zero; does it belong to this map?",
                    bytes.len()
                ));
            }
        }
        let decoded = self.layout.decode(&words)?;
        let truncations = self.buffers.iter().zip(buffers).filter_map(|(binding, bytes)| {
            let (size, needed) = (bytes.len() as u64, binding.size.into());
            (size < needed).then(|| Shortfall::Truncated { buffer: binding.name.clone(), size, needed })
        });
        let shortfalls = truncations.chain(decoded.overflow).collect();
        Ok(Report { kind: self.layout.kind(), shortfalls, warnings, findings: decoded.findings })
    }
}
