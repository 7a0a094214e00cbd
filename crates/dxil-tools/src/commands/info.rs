//! `dxil info`.

use anyhow::Result;
use dxil::{BindingDescription, Description, ElementDescription, EntryDescription, ShaderDescription, Signing};
use serde::Serialize;

use crate::batch::Threads;
use crate::files::Inputs;
use crate::report::{self, JsonList, count, table};

/// Show the parts, bindings, signatures and size of shaders or PDBs
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dxil info shader.dxil\n  dxil info shaders/ --json")]
pub struct Info {
    #[command(flatten)]
    inputs: Inputs,
    /// Report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Described {
    input: String,
    #[serde(flatten)]
    description: Description,
}

impl Info {
    pub fn run(self) -> Result<()> {
        let (mut records, mut separator) = (JsonList::default(), "");
        let tally = self.threads.run(
            &self.inputs.find(None)?,
            |input, _| Ok(Described { input: input.to_string(), description: dxil::describe(&input.read()?)? }),
            |_, described, printout| {
                printout.results = match self.json {
                    true => records.next(&described)?,
                    false => std::mem::replace(&mut separator, "\n").to_owned() + &text(&described),
                };
                Ok(())
            },
        )?;
        if self.json {
            report::print(records.end())?;
        }
        tally.finish()
    }
}

fn text(Described { input, description: file }: &Described) -> String {
    let signing = match file.signing {
        None => "",
        Some(Signing::Signed) => ", signed",
        Some(Signing::Unsigned) => ", not signed",
        Some(Signing::Bypass) => ", with the bypass hash",
        Some(Signing::Preview) => ", with the preview hash",
        Some(Signing::Wrong) => ", changed since it was signed",
    };
    let identity = [("hash", file.hash.clone()), ("PDB", file.pdb_name.clone())];
    let facts = file.shader.iter().flat_map(facts).chain(identity);
    let mut text = format!("{input}: {}, {} bytes{signing}\n", file.format, count(file.bytes));
    text += &table("  ", facts.filter_map(|(label, value)| Some([label.into(), value?])));
    text += &section(
        "Parts",
        file.parts.iter().map(|part| {
            [part.name.clone(), format!("{:>9}", count(part.bytes).to_string()), part.holds.unwrap_or("unknown").into()]
        }),
    );
    if let Some(shader) = &file.shader {
        text += &section("Bindings", shader.bindings.iter().map(binding));
        text.extend(shader.entry_points.iter().map(entry_point));
    }
    text
}

fn facts(shader: &ShaderDescription) -> [(&'static str, Option<String>); 4] {
    let listed = |items: &[String]| (!items.is_empty()).then(|| items.join(", "));
    let phase = if shader.high_level { ", high-level IR" } else { "" };
    let [instructions, blocks, functions] = [shader.instructions, shader.blocks, shader.functions].map(count);
    [
        ("target", Some(format!("{}, validator {}{phase}", shader.profile, shader.validator))),
        ("code", Some(format!("instructions: {instructions}, blocks: {blocks}, functions: {functions}"))),
        ("flags", listed(&shader.flags)),
        ("subobjects", listed(&shader.subobjects)),
    ]
}

fn section<const N: usize>(heading: &str, rows: impl ExactSizeIterator<Item = [String; N]>) -> String {
    if rows.len() == 0 { String::new() } else { format!("\n{heading}\n{}", table("  ", rows)) }
}

fn binding(binding: &BindingDescription) -> [String; 4] {
    let access = if binding.class == "u" { "RW" } else { "" };
    let array = match binding.count {
        Some(1) => String::new(),
        Some(count) => format!("[{count}]"),
        None => "[]".into(),
    };
    [
        binding.register.map_or("unbound".into(), |register| format!("{}{register}", binding.class)),
        binding.space.map(|space| format!("space{space}")).unwrap_or_default(),
        format!("{access}{}{array}", binding.kind),
        binding.name.clone(),
    ]
}

fn entry_point(entry: &EntryDescription) -> String {
    let threads = entry.threads.map(|[x, y, z]| format!(", {x} x {y} x {z} threads")).unwrap_or_default();
    let per_item = if entry.stage == "ms" { "primitive" } else { "patch" };
    let signatures = [("in", &entry.inputs), ("out", &entry.outputs), (per_item, &entry.patch_constants)];
    let rows =
        signatures.into_iter().flat_map(|(direction, elements)| elements.iter().map(move |it| element(direction, it)));
    format!("\nEntry point {} ({}{threads})\n{}", entry.name.escape_debug(), entry.stage, table("  ", rows))
}

fn element(direction: &str, element: &ElementDescription) -> [String; 5] {
    let indices = match element.indices[..] {
        [] => String::new(),
        [index] => index.to_string(),
        [first, .., last] => format!("{first}..{last}"),
    };
    let components: String =
        "xyzw".chars().skip(element.component.unwrap_or(0).into()).take(element.columns.into()).collect();
    [
        direction.into(),
        format!("{}{indices}", element.semantic),
        format!("{} x {}", element.component_type, element.columns),
        element.register.map(|register| format!("r{register}.{components}")).unwrap_or_default(),
        element.interpolation.replace("undefined", ""),
    ]
}
