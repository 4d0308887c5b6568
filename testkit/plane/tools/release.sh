#!/usr/bin/env bash
# Builds a release from git history, in the cache, for the upgrade tests. What is already there is kept.
# Usage: release.sh [COMMIT]   The default is the last release.
set -euo pipefail

commit=${1:-9f45708} # v0.2.0
root=$(cd "$(dirname "$0")/../../.." && pwd)
cache=${SERVING_STACK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/function-serving-stack}
# The Dockerfile's build stage also works in /app, so the folder above this one can stand for that stage.
app=$cache/release-$commit/app

mkdir -p "$cache/release-$commit"
exec 9>"$cache/release-$commit/lock"
if command -v flock >/dev/null; then flock 9; fi

if [ ! -f "$app/dist/main.js" ]; then
  git -C "$root" cat-file -e "$commit^{commit}" 2>/dev/null || {
    echo "release.sh: this checkout lacks commit $commit, which the upgrade test builds." \
      "In a shallow clone, run: git fetch --unshallow" >&2
    exit 1
  }
  echo "Building the release, $commit"
  rm -rf "$app" && mkdir "$app"
  git -C "$root" archive $commit | tar -x -C "$app"
  (cd "$app" && npm ci --silent --ignore-scripts && npm run --silent build)
fi
