//! Any bytes are refused in a printable message, or give people whose rows can be written back.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| labyrinth::check_class_list(bytes));
