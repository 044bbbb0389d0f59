//! The ways to run the functions of [`super::queries`] on either database.
//!
//! These are macros because a query is generic over its connection, which a closure cannot be.

/// Makes one call to whichever database it is, under the deadline. PostgreSQL's future is boxed,
/// because it takes kilobytes, which would otherwise be copied with every request's future.
macro_rules! call {
    ($store:expr, |$db:ident| $sqlite:expr, $postgres:expr) => {
        $store
            .health
            .monitor(async {
                match &$store.backend {
                    $crate::server::store::Backend::Sqlite($db) => $sqlite.await,
                    $crate::server::store::Backend::Postgres($db) => Box::pin($postgres).await,
                }
            })
            .await
    };
}

/// Runs a look-up by key, or a write of one statement. On SQLite, moves wait while it runs.
macro_rules! run {
    ($store:expr, |$sql:ident| $query:expr) => {
        $crate::server::store::call!(
            $store,
            |db| db.call(move |db| {
                let $sql = db.connection();
                $crate::server::store::sqlite::at_once($query)
            }),
            db.run(async |$sql| $query.await)
        )
    };
}

/// Runs a query of any number of statements in one write transaction, which an error rolls back.
/// On SQLite, moves wait while it runs, so a large job must be split into several of these.
macro_rules! transact {
    ($store:expr, |$sql:ident| $query:expr) => {
        $crate::server::store::call!(
            $store,
            |db| db.call(move |db| {
                db.with_folded(&[], |$sql| $crate::server::store::sqlite::at_once($query))
            }),
            db.transact(async |$sql| $query.await)
        )
    };
}

/// Runs a query that only reads, on a connection that no move needs. All its statements see the
/// same instant, which includes every write that has been answered.
///
/// On SQLite, the `sessions`, `moves` and `notes` rows of a game may lag behind the journal.
macro_rules! read {
    ($store:expr, |$sql:ident| $query:expr) => {
        $crate::server::store::call!(
            $store,
            |db| db.read(move |$sql| $crate::server::store::sqlite::at_once($query)),
            db.read(async |$sql| $query.await)
        )
    };
}

pub(super) use {call, read, run, transact};
