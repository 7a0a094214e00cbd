//! What a client sends with its requests.

use serde::Deserialize;
use serde_json::Value;

use super::breakpoints::Conditions;
use super::session::Source;

/// The arguments of all requests, whose names do not clash.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Arguments {
    pub lines_start_at1: Option<bool>,
    pub columns_start_at1: Option<bool>,
    pub stop_on_entry: Option<bool>,
    pub no_debug: bool,
    pub source: Source,
    pub source_reference: usize,
    pub breakpoints: Vec<Wanted>,
    pub start_frame: usize,
    pub levels: usize,
    pub frame_id: Option<usize>,
    pub variables_reference: Option<usize>,
    pub filter: Option<String>,
    pub start: usize,
    pub count: usize,
    pub expression: String,
    pub name: String,
}

impl Arguments {
    pub fn parse(arguments: &Value) -> Result<Self, String> {
        Ok(Option::deserialize(arguments)
            .map_err(|error| format!("the arguments are wrong: {error}"))?
            .unwrap_or_default())
    }
}

/// A breakpoint as a client asks for it: on a line, or on data.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Wanted {
    pub line: u32,
    pub data_id: Option<String>,
    #[serde(flatten)]
    pub conditions: Conditions,
}
