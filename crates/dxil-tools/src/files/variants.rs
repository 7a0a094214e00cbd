//! The file behind `--variants`: `{"low": {"taps": 3}, "high": {"taps": 9, "tint": [1, 0.5, 0]}}`.

use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;

use anyhow::{Result, ensure};
use dxil::Assignment;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::{Input, decode_text};

/// One shader to be made of the input.
pub struct Variant {
    pub name: String,
    pub assignments: Vec<Assignment>,
}

/// The variants, in the order of the file.
pub fn read_variants(file: &Input) -> Result<Vec<Variant>> {
    file.parse(|bytes| parse(&decode_text(&bytes)?))
}

fn parse(text: &str) -> Result<Vec<Variant>> {
    let Entries::<Entries<Value>>(variants) = serde_json::from_str(text)?;
    ensure!(!variants.is_empty(), "it lists no variant");
    let mut names = HashSet::new();
    let read = |(name, Entries(members)): (String, Entries<Value>)| {
        ensure!(
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-+=.,".contains(c)),
            "variant `{name}`: its name is part of a file's, so it may have only letters, digits and _-+=.,"
        );
        // Some file systems ignore case.
        ensure!(names.insert(name.to_lowercase()), "two variants are called `{name}`");
        let assignments = members.iter().map(|(member, value)| Ok(Assignment::new(member, &values(value)?)?));
        let assignments = assignments.collect::<Result<_>>().map_err(|it| it.context(format!("variant `{name}`")))?;
        Ok(Variant { name, assignments })
    };
    variants.into_iter().map(read).collect()
}

/// As `--set` would have them.
fn values(value: &Value) -> Result<String> {
    match value {
        Value::Array(items) => Ok(items.iter().map(values).collect::<Result<Vec<_>>>()?.join(",")),
        Value::String(text) => Ok(text.clone()),
        _ => {
            ensure!(!value.is_object(), "{value} is no value; set a struct's members one by one, as \"light.kind\"");
            Ok(value.to_string())
        }
    }
}

/// An object, with its order and any repeated keys, both of which a map would lose.
struct Entries<T>(Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
    type Value = Entries<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"an object, as in {"low": {"taps": 3}, "high": {"taps": 9}}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}
