//! The manual's nginx block, in front of a real server.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};

use tempfile::TempDir;

use crate::support::{Api, Server, assert_has, eventually};

struct Nginx {
    api: Api,
    process: Child,
    folder: TempDir,
}

impl Nginx {
    fn in_front_of(server: &Server) -> Self {
        let manual = fs::read_to_string("docs/hosting.md").unwrap();
        let block = manual.split("```").find_map(|block| block.strip_prefix("nginx\n")).unwrap();
        let block = block.replace("127.0.0.1:8080", server.address());
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        let folder = tempfile::tempdir().unwrap();
        let config = format!(
            "daemon off; master_process off; pid nginx.pid; error_log error.log warn; events {{}}
             http {{ access_log access.log; {temporary} server {{ listen {address}; {block} }} }}"
        );
        fs::write(folder.path().join("nginx.conf"), config).unwrap();
        let mut nginx = Command::new("/usr/sbin/nginx");
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path());
        let api = Api::new(&format!("http://{address}"));
        let nginx = Self { api, process: nginx.spawn().unwrap(), folder };
        eventually("nginx listens", || TcpStream::connect(address).is_ok());
        nginx
    }

    fn logs(&self) -> String {
        let read = |name| fs::read_to_string(self.folder.path().join(name)).unwrap();
        ["access.log", "error.log"].map(read).concat()
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs nginx"]
fn the_manuals_nginx_block_carries_a_live_stream_and_logs_no_id() {
    let server = Server::in_memory(&["--trusted-proxy", "127.0.0.1"]);
    let nginx = Nginx::in_front_of(&server);
    let game = nginx.api.create(r#"{"map": "corridor"}"#);
    let picture = nginx.api.get(&format!("{}?format=text", game.path)).text;
    assert_has(&picture, &format!("{}/watch/", nginx.api.url));

    // Each event is read before the next move is made, so a proxy that held one back would hang this.
    let events = nginx.api.agent.get(format!("{}{}/events", nginx.api.url, game.watch)).call();
    let lines = BufReader::new(events.unwrap().into_body().into_reader()).lines();
    let mut events = lines.map(Result::unwrap).filter(|line| line.starts_with("data: "));
    for turn in 0..3 {
        assert_has(&events.next().unwrap(), &format!(r#""turn":{turn}"#));
        game.play("right");
    }
    game.post("resign", "").expect(200);
    assert_has(&events.last().unwrap(), "resigned");

    // Bodies are for the server to judge, up to the largest that it takes.
    assert_ne!(nginx.api.post("/v1/nope", " ".repeat(8 << 20)).status, 413);

    server.stop();
    assert_eq!(nginx.api.get(&game.path).status, 502);
    assert!(!nginx.logs().contains(game.id()), "{}", nginx.logs());
}
