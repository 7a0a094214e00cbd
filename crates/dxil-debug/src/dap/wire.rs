//! Messages as the protocol frames them: a header with a length, an empty line, and JSON.

use std::io::{self, BufRead, Read, Write};

use dxil_ir::limits;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub(super) struct Request {
    pub seq: u64,
    #[serde(default)]
    pub command: String,
    #[serde(default)]
    pub arguments: Value,
}

/// The next request, unless the input has ended.
pub(super) fn read(input: &mut dyn BufRead) -> io::Result<Option<Request>> {
    let invalid = |cause: String| io::Error::new(io::ErrorKind::InvalidData, cause);
    let (mut length, mut line) = (None, String::new());
    while length.is_none() || !line.trim().is_empty() {
        line.clear();
        if input.take(limits::REQUEST_BYTES).read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.trim().split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                let stated = value.trim().parse().ok().filter(|&length| length <= limits::REQUEST_BYTES);
                length = Some(
                    stated.ok_or_else(|| invalid(format!("Content-Length takes 0 to {}", limits::REQUEST_BYTES)))?,
                );
            }
            Some((name, _)) if name.starts_with(char::is_alphabetic) => {}
            _ if line.trim().is_empty() => {}
            _ => return Err(invalid("a message has to start with a Content-Length header".to_owned())),
        }
    }
    let mut body = vec![0; length.unwrap_or(0) as usize];
    input.read_exact(&mut body)?;
    serde_json::from_slice(&body).map_err(|error| invalid(format!("a message is no request: {error}")))
}

/// Numbers and sends messages.
pub(super) struct Sender<'a> {
    pub output: &'a mut dyn Write,
    pub sent: u64,
}

impl Sender<'_> {
    pub fn respond(&mut self, request: &Request, outcome: Result<Value, String>) -> io::Result<()> {
        let (seq, command) = (request.seq, &request.command);
        let mut response =
            json!({ "type": "response", "request_seq": seq, "command": command, "success": outcome.is_ok() });
        match outcome {
            Ok(Value::Null) => {}
            Ok(body) => response["body"] = body,
            Err(message) => (response["message"], response["body"]) = (message.into(), json!({})),
        }
        self.send(response)
    }

    pub fn notify(&mut self, event: &str, body: Value) -> io::Result<()> {
        self.send(json!({ "type": "event", "event": event, "body": body }))
    }

    fn send(&mut self, mut message: Value) -> io::Result<()> {
        self.sent += 1;
        message["seq"] = self.sent.into();
        let text = message.to_string();
        write!(self.output, "Content-Length: {}\r\n\r\n{text}", text.len())?;
        self.output.flush()
    }
}
