#!/usr/bin/env bash
# The Python package's speed beside other mazes, and its memory. It installs JAX, so it runs only by name.
source .ci/common.sh

python=$tools/peers/bin/python
python -m venv "$tools/peers"
"$python" -m pip install --quiet ./python -r python/benchmarks/requirements.txt

cd python
mypy --python-executable "$python" benchmarks
"$python" benchmarks/speed.py
"$python" benchmarks/memory.py
