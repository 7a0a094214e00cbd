//! DXC in a process of its own, which is started again after each crash.
//!
//! Requests and replies are lists of frames, each a length and that many bytes. A request is the operation, the
//! input and the arguments, each ended by a zero byte. A reply is a failure's status and message, or nothing and
//! the output.

use std::cell::Cell;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};

use anyhow::Context;

use super::{Dxc, Failure, Library, Operation};

/// The argument with which a program that uses a [`Worker`] has to call [`serve`].
pub const WORKER_COMMAND: &str = "dxc-worker";

const SECONDS_FOR_ONE_REQUEST: u32 = 60;

/// A corrupt length makes DXC ask for, and fill, gigabytes.
const MEMORY: libc::rlim_t = 2 << 30;

const OPERATIONS: [Operation; 5] =
    [Operation::Compile, Operation::Optimize, Operation::Assemble, Operation::Validate, Operation::Disassemble];

/// DXC's library in another process. A crash or hang becomes [`Failure::Crashed`].
pub struct Worker {
    process: Child,
    channel: UnixStream,
}

impl Worker {
    /// Lends this thread's worker, which is started when it is first needed.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> anyhow::Result<T>) -> anyhow::Result<T> {
        thread_local!(static WORKER: Cell<Option<Worker>> = const { Cell::new(None) });
        let mut worker = WORKER.take().map_or_else(Self::start, Ok)?;
        let result = work(&mut worker);
        WORKER.set(Some(worker));
        result
    }

    /// Starts the process, and waits until it has loaded the library.
    fn start() -> anyhow::Result<Self> {
        let (channel, far_end) = UnixStream::pair()?;
        // DXC prints some of its errors, so the channel is standard input, in both directions.
        let process = Command::new(std::env::current_exe()?)
            .arg(WORKER_COMMAND)
            .stdin(OwnedFd::from(far_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let mut worker = Self { process, channel };
        let [error] = receive(&mut worker.channel).context("the process for DXC does not start")?;
        anyhow::ensure!(error.is_empty(), "{}", String::from_utf8_lossy(&error));
        Ok(worker)
    }
}

impl Dxc for Worker {
    fn run(&mut self, operation: Operation, input: &[u8], arguments: &[&str]) -> Result<Vec<u8>, Failure> {
        let arguments: String = arguments.iter().flat_map(|&argument| [argument, "\0"]).collect();
        let request = send(&mut self.channel, &[&[operation as u8], input, arguments.as_bytes()]);
        match request.and_then(|()| receive(&mut self.channel)) {
            Ok([status, output]) => match status.first_chunk() {
                None => Ok(output),
                Some(&status) => Err(Failure::Rejected {
                    status: u32::from_le_bytes(status),
                    message: String::from_utf8_lossy(&output).into_owned(),
                }),
            },
            Err(_) => {
                let end = self.process.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
                *self = Self::start().expect("a process that started once starts again");
                Err(Failure::Crashed(end))
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The worker's side: answers requests until the channel closes.
pub fn serve() -> anyhow::Result<()> {
    let mut channel = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    for (resource, limit) in [(libc::RLIMIT_AS, MEMORY), (libc::RLIMIT_CORE, 0)] {
        // SAFETY: the pointer is valid for the call.
        unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: limit, rlim_max: limit }) };
    }
    let library = Library::load();
    let error = library.as_ref().err().map(|error| format!("{error:#}")).unwrap_or_default();
    send(&mut channel, &[error.as_bytes()])?;
    let mut library = library?;
    while let Ok([operation, input, arguments]) = receive(&mut channel) {
        let arguments: Vec<_> = str::from_utf8(&arguments)?.split_terminator('\0').collect();
        set_alarm(SECONDS_FOR_ONE_REQUEST);
        let result = library.run(OPERATIONS[usize::from(operation[0])], &input, &arguments);
        set_alarm(0);
        match result {
            Ok(output) => send(&mut channel, &[&[], &output])?,
            Err(Failure::Rejected { status, message }) => {
                send(&mut channel, &[&status.to_le_bytes(), message.as_bytes()])?
            }
            Err(crash) => return Err(crash.into()),
        }
    }
    Ok(())
}

/// Ends the process after this long, or with zero, never.
fn set_alarm(seconds: u32) {
    // SAFETY: it only sets a timer.
    unsafe { libc::alarm(seconds) };
}

fn send(channel: &mut UnixStream, frames: &[&[u8]]) -> io::Result<()> {
    let mut message = Vec::new();
    for frame in frames {
        message.extend(frame.len().to_le_bytes());
        message.extend_from_slice(frame);
    }
    channel.write_all(&message)
}

fn receive<const N: usize>(channel: &mut UnixStream) -> io::Result<[Vec<u8>; N]> {
    let mut frames = [const { Vec::new() }; N];
    for frame in &mut frames {
        let mut len = [0; size_of::<usize>()];
        channel.read_exact(&mut len)?;
        frame.resize(usize::from_le_bytes(len), 0);
        channel.read_exact(frame)?;
    }
    Ok(frames)
}
