//! One web page with each pass's change and time. It has no script, and loads nothing.

mod snapshot;

use std::fmt::{self, Write};
use std::time::Duration;

pub use snapshot::{Change, Line, Snapshot};

/// The kept lines around a change.
const CONTEXT: usize = 3;
/// A difference with more lines starts folded.
const MOST_UNFOLDED: usize = 400;
/// A line may hold a whole source file or table.
const LONGEST_LINE: usize = 1000;

/// What a run of passes did to one shader.
#[derive(Clone, Debug)]
pub struct History {
    first: Snapshot,
    last: Snapshot,
    instructions: usize,
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
struct Step {
    name: String,
    time: Option<Duration>,
    instructions: usize,
    /// Each with the head of the function that it starts in. `None` if the pass changed nothing.
    hunks: Option<Vec<(String, Vec<Line>)>>,
}

impl History {
    /// Starts from a shader with so many instructions.
    pub fn new(first: Snapshot, instructions: usize) -> Self {
        Self { last: first.clone(), first, instructions, steps: Vec::new() }
    }

    /// Adds a pass, with its time if that was measured, and with what it left: the text too, if it changed anything.
    pub fn record(&mut self, name: &str, time: Option<Duration>, instructions: usize, changed: Option<Snapshot>) {
        let hunks = changed.map(|after| hunks(&std::mem::replace(&mut self.last, after).changes(&self.last)));
        self.steps.push(Step { name: name.to_owned(), time, instructions, hunks });
    }

    /// Whether `snapshot` reads as the shader did after the last pass.
    pub fn ends_with(&self, snapshot: &Snapshot) -> bool {
        self.last.lines() == snapshot.lines()
    }

    /// The page. `failure` is the error that ended the run.
    pub fn html(&self, title: &str, failure: Option<&str>) -> String {
        let mut page = String::new();
        self.write_page(&mut page, title, failure).expect("a string takes any text");
        page
    }

    fn write_page(&self, out: &mut String, title: &str, failure: Option<&str>) -> fmt::Result {
        let (title, style) = (Text(title), include_str!("style.css"));
        writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(out, "<meta name=\"viewport\" content=\"width=device-width\">")?;
        writeln!(out, "<title>{title}: passes</title>\n<style>\n{style}</style>\n<nav>\n<h1>{title}</h1>")?;
        self.write_overview(out)?;
        writeln!(out, "</nav>\n<main>")?;
        if let Some(failure) = failure {
            writeln!(out, "<pre class=\"failure\">{}</pre>", Text(failure))?;
        }
        write_listing(out, "Before all passes", &self.first)?;
        for (step, number) in self.steps.iter().zip(1..) {
            step.write_changes(out, number)?;
        }
        write_listing(out, "After all passes", &self.last)?;
        writeln!(out, "</main>\n</html>")
    }

    fn write_overview(&self, out: &mut String) -> fmt::Result {
        let times = || self.steps.iter().filter_map(|step| step.time);
        let slowest = times().max().unwrap_or_default().max(Duration::from_nanos(1));
        let (mut before, after) =
            (self.instructions, self.steps.last().map_or(self.instructions, |it| it.instructions));
        writeln!(out, "<p>{before} → {after} instructions, in {} ms</p>", milliseconds(times().sum()))?;
        writeln!(out, "<table>\n<tr><th></th><th>Pass</th><th colspan=\"2\">Instructions</th><th>ms</th></tr>")?;
        for (Step { name, time, instructions, hunks }, number) in self.steps.iter().zip(1..) {
            let (class, name) = match hunks {
                Some(_) => ("changed", format!("<a href=\"#pass{number}\">{}</a>", Text(name))),
                None => ("idle", Text(name).to_string()),
            };
            let growth = *instructions as i64 - std::mem::replace(&mut before, *instructions) as i64;
            let growth = if growth == 0 { String::new() } else { format!("{growth:+}") };
            let share = 100.0 * time.unwrap_or_default().div_duration_f64(slowest);
            write!(
                out,
                "<tr class=\"{class}\"><td>{number}</td><td>{name}</td><td>{instructions}</td><td>{growth}</td>"
            )?;
            writeln!(
                out,
                "<td class=\"time\" style=\"--share:{share:.0}%\">{}</td></tr>",
                time.map(milliseconds).unwrap_or_default()
            )?;
        }
        writeln!(out, "</table>")
    }
}

impl Step {
    fn write_changes(&self, out: &mut String, number: usize) -> fmt::Result {
        let Some(hunks) = &self.hunks else { return Ok(()) };
        let lines = || hunks.iter().flat_map(|(_, lines)| lines);
        let [removed, added] =
            [Change::Removed, Change::Added].map(|change| lines().filter(|it| it.change == change).count());
        let open = if lines().count() <= MOST_UNFOLDED { " open" } else { "" };
        let time = self.time.map(|time| format!(", {} ms", milliseconds(time))).unwrap_or_default();
        // A link to what is inside unfolds it.
        writeln!(
            out,
            "<details{open}><summary><b>{number}. {}</b> −{removed} +{added} lines{time}</summary>",
            Text(&self.name)
        )?;
        write!(out, "<pre id=\"pass{number}\">")?;
        for (function, lines) in hunks {
            write!(out, "<i>{}</i>", Text(function))?;
            for Line { change, text } in lines {
                let tag = match change {
                    Change::Kept => "span",
                    Change::Removed => "del",
                    Change::Added => "ins",
                };
                write!(out, "<{tag}>{} {}</{tag}>", change.sign(), Text(shortened(text)))?;
            }
        }
        if hunks.is_empty() {
            write!(out, "<i>The text is the same: only debug information or the container's parts changed.</i>")?;
        }
        writeln!(out, "</pre></details>")
    }
}

fn hunks(lines: &[Line]) -> Vec<(String, Vec<Line>)> {
    let (mut function, mut read) = ("", 0);
    let with_function = |hunk: std::ops::Range<usize>| {
        for Line { text, .. } in &lines[std::mem::replace(&mut read, hunk.start)..hunk.start] {
            function = if text.starts_with("define ") {
                text
            } else if text == "}" {
                ""
            } else {
                function
            };
        }
        (format!("⋯ {}", shortened(function)), lines[hunk].to_vec())
    };
    Line::hunks(lines, CONTEXT).into_iter().map(with_function).collect()
}

fn write_listing(out: &mut String, title: &str, snapshot: &Snapshot) -> fmt::Result {
    write!(out, "<details><summary><b>{title}</b> {} lines</summary><pre class=\"listing\">", snapshot.lines().len())?;
    snapshot.lines().iter().try_for_each(|line| writeln!(out, "{}", Text(shortened(line))))?;
    writeln!(out, "</pre></details>")
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

fn milliseconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64() * 1e3)
}

/// Text that stays text between tags.
struct Text<T>(T);

impl<T: AsRef<str>> fmt::Display for Text<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.as_ref().replace('&', "&amp;").replace('<', "&lt;"))
    }
}
