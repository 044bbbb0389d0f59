//! The limit: an axum handler that answers a fixed body.

use std::process::Command;

use axum::serve::ListenerExt;
use axum::{Router, routing::post};
use bytes::Bytes;

use crate::support::{Game, Server};

/// The same as the real server has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub const FLAG: &str = "--bare";

/// Its body is as long as that game's state.
pub fn like(game: &Game) -> Server {
    let body_length = game.api.get(&game.path).text.len();
    Server::spawn(
        Command::new(std::env::current_exe().unwrap()).args([FLAG, &body_length.to_string()]),
    )
}

#[tokio::main]
pub async fn serve(body_length: usize) {
    let body = Bytes::from(vec![b' '; body_length]);
    let answer = async move |_request: Bytes| ([("content-type", "application/json")], body);
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let listener = socket.listen(4096).unwrap();
    println!("listening on http://{}", listener.local_addr().unwrap());
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
    let router = Router::new().route("/v1/sessions/{id}/moves", post(answer));
    axum::serve(listener, router.into_make_service()).await.unwrap();
}
