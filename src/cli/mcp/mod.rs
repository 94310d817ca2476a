//! The server of the Model Context Protocol. `pipes` carries the messages, `tools` runs the requests on the open
//! repository, and `answer` keeps what they give short.

mod answer;
mod pipes;
mod tools;

use std::panic::{AssertUnwindSafe, catch_unwind};

use clap::Args;
use rmcp::model::{CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult};
use rmcp::model::{PaginatedRequestParams, ServerCapabilities, ServerConfig};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use super::opening::{CacheFlag, RepoFlag};
use super::output::Failure;
use crate::api::{Error, Repository};
use pipes::Pipes;
use tools::{TOOLS, Tool};

const INSTRUCTIONS: &str = "Answers questions about this repository's code, as the files are at that moment. Call \
    `locate` when you start a task, `callers` before you change or remove a function, and `omissions` before you finish.";

/// Serve an agent the tools locate, omissions, callers and symbols
///
/// Speaks the Model Context Protocol over standard input and output, until the input ends. The repository stays open,
/// and each answer is of its files as they are at that moment. No tool takes a reference, or writes to the repository.
#[derive(Args)]
pub struct Mcp {
    #[command(flatten)]
    repo: RepoFlag,
    #[command(flatten)]
    cache: CacheFlag,
}

impl Mcp {
    pub fn run(self) -> Result<(), Failure> {
        let server = Server(self.repo.keep_open(self.cache.folder())?);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().map_err(stopped)?;
        runtime.block_on(async {
            match server.serve(Pipes::open().map_err(stopped)?).await {
                Ok(running) => running.waiting().await.map(drop).map_err(stopped),
                Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
                Err(cause) => Err(stopped(cause)),
            }
        })
    }
}

fn stopped(cause: impl std::fmt::Display) -> Failure {
    Error::other("the server", format!("cannot go on ({cause})"), "Start it again from the agent.").into()
}

struct Server(Repository);

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("locscope", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(TOOLS.iter().map(Tool::listed).collect()))
    }

    /// A mistake in the arguments is told in the result, where the model sees it and can try again.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = TOOLS.iter().find(|tool| tool.name == request.name) else {
            let names = TOOLS.map(|tool| tool.name).join(", ");
            return Err(ErrorData::invalid_params(format!("There is no such tool. Call one of these: {names}."), None));
        };
        // The repository replaces what it keeps only once that is whole, so a panic leaves it sound.
        let outcome = catch_unwind(AssertUnwindSafe(|| tool.call(&self.0, &request.arguments.unwrap_or_default())));
        let bug = |_| Err(Error::other(tool.name, "failed, by a bug in locscope", "Please report it."));
        Ok(outcome.unwrap_or_else(bug).map_or_else(|error| answer::refusal(&error), answer::Answer::finish).into())
    }
}
