#!/usr/bin/env bash
# Installs the Go and Python pass-through functions into a cache outside the checkout, and prints its path.
set -euo pipefail

GO_SDK=v0.7.1 PYTHON_SDK=0.15.1
# The version that the SDK asks for does not compile with this toolchain.
GO_NET=v0.60.0

here=$(cd "$(dirname "$0")" && pwd)
cache=${SERVING_STACK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/function-serving-stack}/bench
export GOTOOLCHAIN=go1.27.3 CGO_ENABLED=0
mkdir -p "$cache/go"

# Go's own cache makes this quick after the first time.
(
  cd "$cache/go"
  cp "$here/main.go" .
  if ! grep -qs "function-sdk-go $GO_SDK" go.mod; then
    printf 'module pass-through\n\ngo %s\n' "${GOTOOLCHAIN#go}" >go.mod
    go get "github.com/crossplane/function-sdk-go@$GO_SDK" "golang.org/x/net@$GO_NET"
    go mod tidy
  fi
  go build -gcflags=all=-dwarf=false -ldflags='-s -w' -o pass-through .
) >&2

if [ ! -e "$cache/python/$PYTHON_SDK" ]; then
  python3 -m venv "$cache/python" >&2
  "$cache/python/bin/pip" install --quiet "crossplane-function-sdk-python==$PYTHON_SDK" >&2
  touch "$cache/python/$PYTHON_SDK"
fi

echo "$cache"
