//! Messages over standard input and output, one a line.
//!
//! The SDK's own transport says nothing to a line that is no JSON, and drops the answers that are not ready five
//! seconds after the input ends. A first index can take longer than that.

use std::io::{self, BufRead, Read, Write};

use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, ClientRequest, ErrorCode, JsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

/// In bytes. The longest text fits, however it is escaped.
const LONGEST_LINE: usize = 16 << 20;

pub struct Pipes {
    lines: UnboundedReceiver<Vec<u8>>,
    /// The call that is being answered. Nothing more is taken until it is, not even the end of the input.
    running: Option<RequestId>,
}

impl Pipes {
    /// A thread reads ahead, so that a client may write all its requests before it reads an answer.
    pub fn open() -> io::Result<Self> {
        let (sender, lines) = unbounded_channel();
        std::thread::Builder::new().spawn(move || std::iter::from_fn(read_line).try_for_each(|it| sender.send(it)))?;
        Ok(Self { lines, running: None })
    }
}

impl Transport<RoleServer> for Pipes {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let answered = match &message {
            JsonRpcMessage::Response(response) => Some(&response.id),
            JsonRpcMessage::Error(error) => error.id.as_ref(),
            _ => None,
        };
        self.running.take_if(|running| Some(&*running) == answered);
        std::future::ready(write_line(&message))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        if self.running.is_some() {
            // The SDK drops this future to send the answer, and then asks again.
            std::future::pending::<()>().await;
        }
        loop {
            let line = self.lines.recv().await?;
            if line.trim_ascii().is_empty() {
                continue;
            }
            match parse(&line) {
                Ok(JsonRpcMessage::Request(request)) => {
                    if matches!(request.request, ClientRequest::CallToolRequest(_)) {
                        self.running = Some(request.id.clone());
                    }
                    return Some(JsonRpcMessage::Request(request));
                }
                // The server asks nothing of the client, and a call is answered before its cancellation is read.
                Ok(_) => {}
                Err(refusal) => write_line(&refusal).ok()?,
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `None` at the end of the input. A line that is too long is kept only up to one byte past the limit.
fn read_line() -> Option<Vec<u8>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line).ok()?;
    if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    (!line.is_empty()).then_some(line)
}

fn write_line(message: &impl Serialize) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{}", serde_json::to_string(message)?)?;
    out.flush()
}

/// The error is the reply to send.
fn parse(line: &[u8]) -> Result<ClientJsonRpcMessage, Value> {
    let refusal = |id: Option<RequestId>, code: ErrorCode, message: &str| {
        let error = json!({"code": code, "message": message});
        json!({"jsonrpc": "2.0", "id": id, "error": error})
    };
    if line.len() > LONGEST_LINE {
        let message = format!("The line is longer than {} MiB. Send a shorter text.", LONGEST_LINE >> 20);
        return Err(refusal(None, ErrorCode::INVALID_REQUEST, &message));
    }
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let value: Value = serde_json::from_slice(line).map_err(|cause| {
        refusal(None, ErrorCode::PARSE_ERROR, &format!("The line is no JSON ({cause}). Send one message a line."))
    })?;
    let id = serde_json::from_value(value.get("id").cloned().unwrap_or_default()).ok();
    serde_json::from_value(value)
        .map_err(|_| refusal(id, ErrorCode::INVALID_REQUEST, "The line is no message of JSON-RPC 2.0."))
}
