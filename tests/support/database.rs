use tempfile::TempDir;

use super::{Cluster, Server};

/// An empty database of either kind, removed when dropped.
pub enum Database {
    Sqlite(TempDir),
    Postgres(Cluster),
}

impl Database {
    /// On the project's disk: the system's folder for temporary files may be in memory.
    pub fn sqlite() -> Self {
        Self::Sqlite(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn postgres() -> Self {
        Self::Postgres(Cluster::new())
    }

    pub fn location(&self) -> String {
        match self {
            Self::Sqlite(folder) => folder.path().join("games.db").to_str().unwrap().into(),
            Self::Postgres(cluster) => cluster.url(),
        }
    }

    pub fn serve(&self, flags: &[&str]) -> Server {
        Server::on(&self.location(), flags)
    }

    /// As many servers as can share it, up to two.
    pub fn replicas(&self, flags: &[&str]) -> Vec<Server> {
        let count = if matches!(self, Self::Postgres(_)) { 2 } else { 1 };
        (0..count).map(|_| self.serve(flags)).collect()
    }

    pub fn execute(&self, script: &str) {
        match self {
            Self::Sqlite(_) => self.connect().execute_batch(script).unwrap(),
            Self::Postgres(cluster) => drop(cluster.psql(script)),
        }
    }

    pub fn number(&self, query: &str) -> i64 {
        match self {
            Self::Sqlite(_) => self.connect().query_row(query, [], |row| row.get(0)).unwrap(),
            Self::Postgres(cluster) => cluster.number(query),
        }
    }

    fn connect(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.location()).unwrap()
    }
}
