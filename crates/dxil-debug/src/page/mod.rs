//! A recording as one web page that needs nothing else. Its markup, style and script are in `web`.

mod highlight;

use std::io::{self, Write};

use dxil_instrument::trace::Number;
use dxil_instrument::trace::symbols::{Part, Shape, Type};
use dxil_source::File;
use foldhash::HashMap;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Content, Recording, Spot, Variable};

const MARKUP: &str = include_str!("../../web/page.html");
const STYLE: &str = include_str!("../../web/page.css");
/// One script, in the order in which its parts need each other.
const SCRIPTS: [&str; 5] = [
    include_str!("../../web/recording.js"),
    include_str!("../../web/source.js"),
    include_str!("../../web/variables.js"),
    include_str!("../../web/timeline.js"),
    include_str!("../../web/page.js"),
];

/// What `web/data.d.ts` describes. The long lists are columns of numbers, which a browser reads quickly.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data {
    #[serde(flatten)]
    program: Value,
    step_spots: Vec<u32>,
    step_statements: Vec<u32>,
    step_changes: Vec<usize>,
    resumed_steps: Vec<usize>,
    change_cells: Vec<u32>,
    change_values: Vec<usize>,
    values: Vec<String>,
}

impl Recording {
    /// Writes the page. The shader's text reaches it only as data, which the script shows as text.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let (head, rest) = MARKUP.split_once("<!-- style -->").expect("the markup has the place");
        let (body, end) = rest.split_once("<!-- script -->").expect("the markup has the place");
        write!(out, r#"{head}<style>{STYLE}</style>{body}<script type="application/json" id="data">"#)?;
        // Only `<` can end the element, and in JSON it is always within a string.
        out.write_all(serde_json::to_string(&self.data())?.replace('<', "\\u003c").as_bytes())?;
        write!(out, "</script>\n<script>\"use strict\";\n{}</script>{end}", SCRIPTS.concat())
    }

    fn data(&self) -> Data {
        let history = &self.history;
        let (mut values, mut known) =
            (vec!["uninitialized".to_owned(), "optimized away".to_owned()], HashMap::default());
        let value = |&(_, content): &(u32, Content)| match content {
            Content::Unset => 0,
            Content::Lost => 1,
            Content::Known(number) => {
                *known.entry((std::mem::discriminant::<Number>(&number), number.bits())).or_insert_with(|| {
                    values.push(number.to_string());
                    values.len() - 1
                })
            }
        };
        Data {
            program: self.program_data(),
            step_spots: history.steps.iter().map(|step| step.spot).collect(),
            step_statements: history.steps.iter().map(|step| step.last_statement).collect(),
            step_changes: (0..history.len()).map(|step| history.span(step).len()).collect(),
            resumed_steps: (0..history.len()).filter(|&step| history.steps[step].is_resumed).collect(),
            change_cells: history.changes.iter().map(|&(cell, _)| cell).collect(),
            change_values: history.changes.iter().map(value).collect(),
            values,
        }
    }

    fn program_data(&self) -> Value {
        let (program, spots) = (self.program(), &self.history.spots);
        let file = |(position, file): (usize, &File)| {
            let lines = spots.iter().any(|spot| spot.file == position).then(|| highlight::highlight(file));
            json!({ "name": file.name, "lines": lines.unwrap_or_default() })
        };
        let ty = |(ty, Type { name, shape }): (usize, &Type)| {
            let kind = serde_json::to_value(shape).map(|shape| shape["shape"].clone()).unwrap_or_default();
            // An array's elements follow from its first.
            let listed = if let Shape::Array { .. } = shape { 1 } else { usize::MAX };
            let children = program.types.children(Part { ty, first: 0, stride: 1 }).take(listed);
            let children: Vec<_> = children.map(|(label, part)| (label.to_string(), part)).collect();
            let (scalars, length) = (program.types.scalars(ty), program.types.len(ty));
            json!({ "name": name, "shape": kind, "scalars": scalars, "length": length, "children": children })
        };
        let variable = |Variable { name, part, scope, .. }: &Variable| {
            let scope = scope.as_ref().map(|scope| [scope.start, scope.end]);
            json!({ "name": name, "part": part, "scope": scope })
        };
        let frames = program.frames.iter().map(|it| json!({ "name": it.function, "variables": it.variables }));
        let spot = |&Spot { frame, statement, file, line, last_line, caller, depth, .. }: &Spot| {
            json!({
                "frame": frame, "statement": statement, "file": file, "line": line, "lastLine": last_line,
                "caller": caller, "depth": depth,
            })
        };
        json!({
            "subject": self.subject,
            "notes": self.notes(),
            "byInstruction": program.is_by_instruction,
            "files": program.files.iter().enumerate().map(file).collect::<Value>(),
            "types": program.types.iter().enumerate().map(ty).collect::<Value>(),
            "variables": program.variables.iter().map(variable).collect::<Value>(),
            "statics": program.statics,
            "frames": frames.collect::<Value>(),
            "spots": spots.iter().map(spot).collect::<Value>(),
        })
    }
}
