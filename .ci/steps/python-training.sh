#!/usr/bin/env bash
# Stable-Baselines3, Tianshou, TorchRL and the PPO example. It installs PyTorch, so it runs only by name.
source .ci/common.sh

python=$tools/training/bin/python
python -m venv "$tools/training"
"$python" -m pip install --quiet "./python[inspect,sb3]" -r python/tests/training-requirements.txt

cd python
mypy --python-executable "$python" package examples
"$python" -m pytest --quiet tests/sb3_checks.py tests/trainer_checks.py
"$python" examples/train_ppo.py | tee "$scratch/report"
awk '/^random/ { walk = $4 } /^PPO/ { ppo = $3 } END { exit !(walk > 0 && ppo > 10 * walk) }' "$scratch/report" ||
  fail "PPO is not ten times as efficient as the random walk"
