#!/usr/bin/env bash
# Checks the shape that docs/architecture.md describes, and the direction of its imports.
source .ci/common.sh

for folder in src web; do
  entries=("$folder"/*)
  [ "${#entries[@]}" -le 16 ] || fail "$folder/ has more than 16 entries"
done

# Takes the file that lists some modules, and their parent's path in Rust.
# Each of those modules may use only the ones that are listed before it.
check_order() {
  local folder modules later uses=0 files root
  folder=$(dirname "$1")
  mapfile -t modules < <(sed -nE 's/^(pub(\(\w+\))? )?mod (\w+);/\3/p' "$1")
  for index in "${!modules[@]}"; do
    root=$folder/${modules[index]}.rs files=$root
    [ -f "$root" ] || files=$folder/${modules[index]} root=$files/mod.rs
    [ -f "$root" ] || fail "$1 lists ${modules[index]}, whose files were not found"
    if grep -rq "$2::" "$files"; then uses=$((uses + 1)); fi

    later=$(IFS='|' && echo "${modules[*]:index+1}")
    [ -n "$later" ] || continue
    if grep -rnE "$2::(\{([^}]*, )?)?($later)\b" "$files" ||
      grep -HnE "super::(\{([^}]*, )?)?($later)\b" "$root"; then
      fail "${modules[index]} uses a module that $1 lists after it"
    fi
  done
  [ "$uses" -gt 1 ] || fail "found no imports between the modules of $1"
}

check_order src/lib.rs crate
check_order src/server/mod.rs crate::server
