#!/usr/bin/env bash
# Runs benchmark_cpm.py in an environment of its own, since cpm-toolbox is no dependency of ours.
# The argument is a table of bandit trials; by default, the simulated example. Needs uv.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
uv venv --quiet --python python3 "$scratch"
uv pip install --quiet --python "$scratch" --constraint "$root/envs/requirements.txt" "$root" cpm-toolbox
uv pip list --quiet --python "$scratch" | grep cpm-toolbox
PYTHONPATH="$root/workflow" "$scratch/bin/python" "$root/scripts/benchmark_cpm.py" "${1:-$root/resources/example/three_arms.csv}"
