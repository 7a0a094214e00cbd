//! The [Debug Adapter Protocol](https://microsoft.github.io/debug-adapter-protocol/), for editors.
//!
//! The shader has run to its end before the first stop, so every request is answered at once, and going back costs
//! no more than going on. A stop is before its line runs.

mod arguments;
mod breakpoints;
mod inspection;
mod session;
mod wire;

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use dxil_instrument::trace::symbols::Part;
use serde_json::{Value, json};

use self::arguments::{Arguments, Wanted};
use self::session::{Session, Source, Stride};
use crate::Recording;

/// The only thread.
const THREAD: u64 = 1;

/// What a `launch` request leads to.
#[derive(Debug)]
pub struct Launched {
    /// What to step through.
    pub recording: Recording,
    /// For each of its [files](crate::Program::files), where the editor can open it. For the others the editor is
    /// given the text that was compiled.
    pub paths: Vec<Option<PathBuf>>,
}

/// Serves one client until it disconnects or its input ends. `launch` is given the arguments of that request.
pub fn serve(
    input: &mut dyn BufRead,
    output: &mut dyn Write,
    launch: &mut dyn FnMut(&Value) -> Result<Launched, String>,
) -> io::Result<()> {
    let (mut sender, mut adapter) = (wire::Sender { output, sent: 0 }, Adapter::default());
    while let Some(request) = wire::read(input)? {
        let outcome = match (&*request.command, Arguments::parse(&request.arguments)) {
            (_, Err(cause)) => Err(cause),
            ("launch", Ok(arguments)) => {
                launch(&request.arguments).map(|launched| adapter.launch(launched, &arguments))
            }
            (command, Ok(arguments)) => adapter.handle(command, arguments),
        };
        sender.respond(&request, outcome)?;
        adapter.events.drain(..).try_for_each(|(event, body)| sender.notify(event, body))?;
        if request.command == "disconnect" {
            break;
        }
    }
    Ok(())
}

struct Breakpoint {
    id: u64,
    /// One on data has no file.
    source: Option<Source>,
    wanted: Wanted,
}

#[derive(Default)]
struct Adapter {
    session: Option<Session>,
    /// What the client subtracts from lines, and from columns.
    line_offset: u32,
    column_offset: u32,
    is_configured: bool,
    stop_on_entry: Option<bool>,
    no_debug: bool,
    breakpoints: Vec<Breakpoint>,
    last_id: u64,
    /// The parts that have been offered for breakpoints, whose IDs are their positions.
    data: Vec<Part>,
    /// What follows the response.
    events: Vec<(&'static str, Value)>,
}

impl Adapter {
    fn handle(&mut self, command: &str, arguments: Arguments) -> Result<Value, String> {
        match command {
            "initialize" => return Ok(self.initialize(&arguments)),
            "setBreakpoints" => return Ok(self.set_breakpoints(Some(arguments.source), arguments.breakpoints)),
            "setDataBreakpoints" => return Ok(self.set_breakpoints(None, arguments.breakpoints)),
            "threads" => {
                let thread = |it: &Session| json!({ "id": THREAD, "name": it.recording.subject });
                return Ok(json!({ "threads": self.session.iter().map(thread).collect::<Value>() }));
            }
            "configurationDone" => {
                self.is_configured = true;
                self.start();
            }
            "terminate" => self.events.push(("terminated", json!({}))),
            "setExceptionBreakpoints" | "pause" | "disconnect" => {}
            "continue" => {
                return self.travel(Stride::Breakpoint, true).map(|()| json!({ "allThreadsContinued": true }));
            }
            "next" => self.travel(Stride::Over, true)?,
            "stepIn" => self.travel(Stride::Into, true)?,
            "stepOut" => self.travel(Stride::Out, true)?,
            "stepBack" => self.travel(Stride::Over, false)?,
            "reverseContinue" => self.travel(Stride::Breakpoint, false)?,
            _ => return self.inspect(command, arguments),
        }
        Ok(Value::Null)
    }

    fn initialize(&mut self, arguments: &Arguments) -> Value {
        self.line_offset = (arguments.lines_start_at1 == Some(false)).into();
        self.column_offset = (arguments.columns_start_at1 == Some(false)).into();
        self.events.push(("initialized", json!({})));
        json!({
            "supportsConfigurationDoneRequest": true,
            "supportsConditionalBreakpoints": true,
            "supportsHitConditionalBreakpoints": true,
            "supportsDataBreakpoints": true,
            "supportsEvaluateForHovers": true,
            "supportsStepBack": true,
            "supportsTerminateRequest": true,
        })
    }

    fn launch(&mut self, Launched { recording, paths }: Launched, arguments: &Arguments) -> Value {
        recording.notes().iter().for_each(|note| self.say(&format!("note: {note}")));
        (self.session, self.data) = (Some(Session::new(recording, paths)), Vec::new());
        (self.stop_on_entry, self.no_debug) = (arguments.stop_on_entry, arguments.no_debug);
        for position in 0..self.breakpoints.len() {
            let breakpoint = self.bind(position);
            self.events.push(("breakpoint", json!({ "reason": "changed", "breakpoint": breakpoint })));
        }
        self.start();
        Value::Null
    }

    fn say(&mut self, text: &str) {
        self.events.push(("output", json!({ "category": "console", "output": format!("{text}\n") })));
    }

    /// Once there are both a recording and the client's breakpoints, goes to the first stop.
    fn start(&mut self) {
        let Some(session) = self.session.as_ref().filter(|_| self.is_configured) else { return };
        if self.no_debug {
            self.end();
        } else if self.stop_on_entry.unwrap_or(session.breakpoints.is_empty()) || session.hits().next().is_some() {
            self.stop("entry");
        } else {
            _ = self.travel(Stride::Breakpoint, true);
        }
    }

    fn end(&mut self) {
        self.events.extend([("exited", json!({ "exitCode": 0 })), ("terminated", json!({}))]);
    }

    fn travel(&mut self, stride: Stride, is_forward: bool) -> Result<(), String> {
        match launched(&mut self.session)?.travel(stride, is_forward) {
            true => self.stop("step"),
            false if is_forward => self.end(),
            false => self.stop("entry"),
        }
        Ok(())
    }

    fn stop(&mut self, reason: &str) {
        let hits = || self.session.iter().flat_map(Session::hits);
        let (ids, fault): (Vec<_>, _) =
            (hits().map(|(id, _)| id).collect(), hits().find_map(|(_, hit)| hit.fault.clone()));
        let hit = self.breakpoints.iter().find(|breakpoint| ids.contains(&breakpoint.id));
        let reason = hit.map_or(reason, |it| if it.source.is_some() { "breakpoint" } else { "data breakpoint" });
        fault.iter().for_each(|cause| self.say(&format!("the breakpoint's condition has no value: {cause}")));
        let body = json!({ "reason": reason, "threadId": THREAD, "allThreadsStopped": true, "hitBreakpointIds": ids });
        self.events.push(("stopped", body));
    }

    fn set_breakpoints(&mut self, source: Option<Source>, wanted: Vec<Wanted>) -> Value {
        for Breakpoint { id, .. } in self.breakpoints.extract_if(.., |known| known.source == source) {
            self.session.iter_mut().for_each(|session| _ = session.breakpoints.remove(&id));
        }
        let add = |wanted| {
            self.last_id += 1;
            self.breakpoints.push(Breakpoint { id: self.last_id, source: source.clone(), wanted });
            self.bind(self.breakpoints.len() - 1)
        };
        json!({ "breakpoints": wanted.into_iter().map(add).collect::<Value>() })
    }

    /// Finds a breakpoint's steps, and says how that went.
    fn bind(&mut self, position: usize) -> Value {
        let Breakpoint { id, source, wanted: Wanted { line, data_id, conditions } } = &self.breakpoints[position];
        let found = launched(&mut self.session).and_then(|session| {
            let (line, steps) = match source {
                Some(source) => {
                    let file = session.file(source).ok_or("this file is no part of the shader")?;
                    let (line, steps) =
                        breakpoints::on_line(&session.recording, file, line.saturating_add(self.line_offset))?;
                    (Some(line - self.line_offset), steps)
                }
                None => {
                    let part = data_id.as_ref().and_then(|id| self.data.get(id.parse::<usize>().ok()?));
                    (None, breakpoints::on_change(&session.recording, *part.ok_or("this variable is not known")?))
                }
            };
            session.breakpoints.insert(*id, conditions.filter(&session.recording, steps)?);
            Ok(line)
        });
        match found {
            Ok(Some(line)) => json!({ "id": id, "verified": true, "line": line }),
            Ok(None) => json!({ "id": id, "verified": true }),
            Err(message) => json!({ "id": id, "verified": false, "message": message }),
        }
    }
}

fn launched(session: &mut Option<Session>) -> Result<&mut Session, String> {
    session.as_mut().ok_or_else(|| "no shader has been launched".to_owned())
}
