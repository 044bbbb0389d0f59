#!/usr/bin/env bash
# The Python package: its linters, each way to install it, and its tests.
source .ci/common.sh

# From a shallow clone, pip's install from a git URL would start git processes without end.
[ "$(git rev-parse --is-shallow-repository)" = false ] || fail "this clone is shallow; run git fetch --unshallow"

project=$PWD
fresh=$scratch/venv/bin/python
pip=(pip --quiet --python "$fresh")
# The builds share their dependencies. Unoptimised, they are quicker, and an overflow panics.
export CARGO_TARGET_DIR=$project/target/python MATURIN_PEP517_ARGS="--profile dev --locked"

# Installs into a new environment, and plays an episode outside the checkout.
install_and_play() {
  python -m venv --clear --without-pip "$scratch/venv"
  "${pip[@]}" install --no-compile "$1"
  (cd "$scratch" && "$fresh" "$project/python/examples/expert.py") | grep escaped || fail "no win after installing $1"
}

install_and_play ./python
"${pip[@]}" wheel --no-deps --wheel-dir "$scratch" ./python
maturin sdist --manifest-path python/Cargo.toml --out "$scratch"
install_and_play "$scratch"/labyrinth_env-*.tar.gz
install_and_play "git+file://$project#subdirectory=python"
install_and_play "$scratch"/labyrinth_env-*-cp310-abi3-*.whl

cd python
"${pip[@]}" install --no-compile pytest "$(echo "$scratch"/labyrinth_env-*-cp310-abi3-*.whl)[inspect]"
"$fresh" -m pytest --quiet

cargo fmt --check
PYO3_PYTHON=$fresh cargo clippy --quiet --locked -- -D warnings
ruff format --check
ruff check
# What imports PyTorch or JAX is checked by the steps python-training and python-speed.
mypy --python-executable "$fresh" --exclude sb3.py package examples/expert.py benchmarks/memory.py
