//! Any bytes are refused in a printable message, or give named people with a cell for each heading.

#![no_main]

#[allow(dead_code, unused_imports, reason = "the server reads the rest")]
#[path = "../../../src/server/class_list/mod.rs"]
mod class_list;

#[allow(dead_code, reason = "only the server writes CSV")]
#[path = "../../../src/server/spreadsheet.rs"]
mod spreadsheet;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match class_list::ClassList::read(bytes) {
    Ok(list) => {
        assert!(!list.people.is_empty());
        assert!(list.people.is_sorted_by(|earlier, later| earlier.line < later.line));
        for person in &list.people {
            assert!(!person.full_name.trim().is_empty(), "{person:?}");
            assert_eq!(person.cells.len(), list.headings.len());
        }
    }
    Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
});
