# shellcheck shell=bash
# What the release scripts share. They run from the project's root, and write to target/dist.
set -euo pipefail

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
dist=$PWD/target/dist
mkdir -p "$dist"

if [ "${GITHUB_REF_TYPE:-}" = tag ] && [ "${GITHUB_REF_NAME:-}" != "v$version" ]; then
  echo "the tag must be v$version, as in Cargo.toml" >&2
  exit 1
fi
