//! The tools, as rmcp calls them.

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, JsonObject,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::arguments::Arguments;
use super::definitions::{INSTRUCTIONS, ToolName};
use super::refusal::{about_game, refused};
use super::{Games, Settings, reply};
use crate::util::quoting::quote;
use crate::wire::Problem;

#[derive(Clone)]
pub(crate) struct Tools<G> {
    pub games: G,
    pub settings: Settings,
}

impl<G: Games> Tools<G> {
    async fn call(&self, tool: ToolName, given: JsonObject) -> Result<CallToolResult, Problem> {
        let Self { games, settings } = self;
        let mut arguments = Arguments::new(tool, settings, given)?;
        Ok(match tool {
            ToolName::StartGame => {
                let ignored = arguments.remove_overridden();
                let game = games.start(arguments.new_game(settings)?).await?;
                reply::started(&game, &ignored, settings.view)
            }
            ToolName::Move => {
                let (game, moves) = (arguments.game()?, arguments.moves(settings.max_moves)?);
                let sent = moves.directions.len();
                let (game, played) = games.play(game, moves).await.map_err(about_game)?;
                reply::moved(&game, played, sent, settings.view)
            }
            ToolName::Look => {
                let (game, note) = games.look(arguments.game()?).await.map_err(about_game)?;
                reply::looked(&game, note, settings.view)
            }
            ToolName::GiveUp => {
                let game = games.resign(arguments.game()?).await.map_err(about_game)?;
                reply::resigned(&game, settings.view)
            }
            ToolName::Scorecard => games.scorecard().await?.to_result(),
        })
    }

    fn find(&self, name: &str) -> Result<ToolName, ErrorData> {
        let offered = || ToolName::offered(&self.settings);
        offered().find(|tool| tool.name() == name).ok_or_else(|| {
            let names = offered().map(ToolName::name).collect::<Vec<_>>().join(", ");
            let message = format!("there is no tool {}; use one of: {names}", quote(name));
            ErrorData::invalid_params(message, None)
        })
    }
}

impl<G: Games> ServerHandler for Tools<G> {
    fn get_info(&self) -> ServerConfig {
        let name = Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(name.with_title("Labyrinth"))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = ToolName::offered(&self.settings).map(|tool| tool.definition(&self.settings));
        Ok(ListToolsResult::with_all_items(tools.collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let call = self.call(self.find(&request.name)?, request.arguments.unwrap_or_default());
        // rmcp runs this in a task of its own, which would outlive a client that has left.
        let outcome = context.ct.run_until_cancelled(call).await;
        let outcome = outcome.unwrap_or_else(|| Err(Problem::busy("the call was cancelled")));
        Ok(outcome.unwrap_or_else(|problem| refused(&problem)).into())
    }
}
