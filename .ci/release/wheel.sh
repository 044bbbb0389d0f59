#!/usr/bin/env bash
# Builds the Python wheel for this machine's platform, and plays an episode with it.
source .ci/release/common.sh

venv=$PWD/target/wheel-venv
python3 -m venv --clear "$venv"
"$venv/bin/pip" install --quiet "maturin>=1.16,<2"
"$venv/bin/maturin" build --release --locked --manifest-path python/Cargo.toml --out "$dist"
"$venv/bin/pip" install --quiet "$dist/labyrinth_env-$version"-*.whl
"$venv/bin/python" python/examples/expert.py | grep escaped
