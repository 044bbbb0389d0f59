//! What must hold for any bytes at all. A property test and the fuzz target both check it.

use std::collections::HashMap;

use super::{ClassList, ListOptions, Target};

/// Panics unless the bytes are refused in a printable message, or give people in the order of the
/// file, who are still the same when a column has been added to it.
pub fn check_class_list(bytes: &[u8]) {
    let list = match ClassList::read(bytes, &ListOptions::default()) {
        Ok(list) => list,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    assert!(!list.people.is_empty());
    assert!(list.people.is_sorted_by(|earlier, later| earlier.line() < later.line()));
    for person in &list.people {
        assert!(person.details.full_name.is_some() || person.details.student_id.is_some());
    }

    let before = list.headings.len();
    let cells: HashMap<_, _> = list.people.iter().map(|it| (it.line(), "1,5".to_owned())).collect();
    let written = list.with_column(Target::New { before, heading: "mark" }, &cells).unwrap();
    let table = super::Table::read(&written, list.encoding()).unwrap();
    let rows = list.table.rows(list.delimiter).zip(table.rows(list.delimiter));
    for (old, new) in rows.filter(|(old, _)| cells.contains_key(&old.line)) {
        assert!((0..before).all(|column| old.cell(column) == new.cell(column)));
        assert_eq!(new.cell(before), "1,5");
    }
}
