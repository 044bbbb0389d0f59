//! A client of the Model Context Protocol, over HTTP or stdio.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use super::{Api, Reply, labyrinth};

pub enum Mcp {
    /// With the path and its query.
    Http(Api, String),
    Stdio(Child, BufReader<ChildStdout>),
}

#[derive(Debug)]
pub struct ToolResult {
    pub text: String,
    pub json: Value,
    pub is_error: bool,
}

impl Api {
    /// `query` is empty, or as in `view=scan`.
    pub fn mcp(&self, query: &str) -> Mcp {
        Mcp::Http(self.clone(), format!("/mcp?{query}"))
    }

    pub fn post_rpc(&self, path: &str, message: &Value) -> Reply {
        self.with("content-type", "application/json")
            .with("accept", "application/json, text/event-stream")
            .post(path, message)
    }
}

pub fn rpc(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

pub fn handshake(revision: &str) -> Value {
    let client = json!({"name": "test", "version": "1"});
    rpc(
        "initialize",
        json!({"protocolVersion": revision, "capabilities": {}, "clientInfo": client}),
    )
}

impl Mcp {
    /// `labyrinth mcp`, after the handshake.
    pub fn stdio(flags: &[&str]) -> Self {
        let mut command = labyrinth();
        command.arg("mcp").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let mut mcp = Self::Stdio(child, stdout);
        assert_eq!(mcp.send(&handshake("2025-11-25"))["result"]["serverInfo"]["name"], "labyrinth");
        mcp
    }

    /// Returns the whole JSON-RPC reply.
    #[track_caller]
    pub fn send(&mut self, message: &Value) -> Value {
        match self {
            Self::Http(api, path) => api.post_rpc(path, message).expect(200),
            Self::Stdio(child, stdout) => {
                let line = format!("{message}\n");
                child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
                serde_json::from_str(&stdout.lines().next().unwrap().unwrap()).unwrap()
            }
        }
    }

    pub fn tools(&mut self) -> Vec<Value> {
        self.send(&rpc("tools/list", json!({})))["result"]["tools"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub fn try_call(&mut self, tool: &str, arguments: Value) -> ToolResult {
        let reply = self.send(&rpc("tools/call", json!({"name": tool, "arguments": arguments})));
        let result = &reply["result"];
        ToolResult {
            text: result["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{reply}")).into(),
            json: result["structuredContent"].clone(),
            is_error: result["isError"] == true,
        }
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> ToolResult {
        let result = self.try_call(tool, arguments);
        assert!(!result.is_error, "{}", result.text);
        result
    }

    /// Checks that the call is a tool error with that code, and returns its text.
    #[track_caller]
    pub fn refused(&mut self, tool: &str, arguments: Value, code: &str) -> String {
        let ToolResult { text, json, is_error } = self.try_call(tool, arguments);
        assert_eq!((is_error, &json), (true, &json!({"error": code, "message": text})));
        text
    }

    /// Starts a game, and returns its handle.
    #[track_caller]
    pub fn start(&mut self, arguments: Value) -> String {
        self.call("start_game", arguments).json["game"].as_str().unwrap().into()
    }

    #[track_caller]
    pub fn play(&mut self, game: &str, moves: &str) -> ToolResult {
        self.call("move", json!({"game": game, "moves": moves}))
    }
}

impl Drop for Mcp {
    fn drop(&mut self) {
        if let Self::Stdio(child, _) = self {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
