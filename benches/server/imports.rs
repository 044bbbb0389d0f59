//! Importing 10,000 people whom the server has already, against 1,000.

use crate::support::{Database, Server};
use crate::{compare, race, time};

/// Each kind of list is recognised by another rule. `#` stands for a person's number.
const LISTS: [(&str, &str, &str); 4] = [
    ("by student id", "name,SID,email,group", "Élève #,#,s#@example.org,7b"),
    ("by e-mail", "name,email,group", "Élève #,s#@example.org,7b"),
    ("by name", "name,group", "Élève #,7b"),
    ("namesakes, by group", "name,group", "Élève,group #"),
];

fn import(server: &Server, list: &str) {
    assert_eq!(server.bearing("host-key").post("/v1/imports", list).status, 200);
}

pub fn measure() {
    for (store, empty) in
        [("SQLite", Database::sqlite as fn() -> Database), ("PostgreSQL", Database::postgres)]
    {
        for (kind, headings, row) in LISTS {
            let [small, large] = [1_000, 10_000].map(|people| {
                let rows = (0..people).map(|number| row.replace('#', &number.to_string()));
                let list = format!("{headings}\n{}", rows.collect::<Vec<_>>().join("\n"));
                let database = empty();
                let server = database.serve(&["--admin-key", "host-key"]);
                import(&server, &list);
                (server, list, database)
            });
            let again = |(server, list, _): &(Server, String, _)| time(|| import(server, list));
            compare(&format!("{store}: {kind}"), race(15, || again(&small), || again(&large)));
        }
    }
}
