#!/usr/bin/env bash
# Installs LiteLLM's proxy into a cache outside the checkout, and prints the path of its program.
set -euo pipefail

LITELLM=1.108.22

venv=${SERVING_STACK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/function-serving-stack}/bench/litellm-$LITELLM
if [ ! -e "$venv/installed" ]; then
  python3 -m venv "$venv" >&2
  "$venv/bin/pip" install --quiet "litellm[proxy]==$LITELLM" >&2
  touch "$venv/installed"
fi

echo "$venv/bin/litellm"
