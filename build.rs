//! The files of `web/` are compiled in, so adding or removing one must rebuild the crate.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
