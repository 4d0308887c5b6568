#!/usr/bin/env bash
# Builds a Dockerfile of ours with buildah, and saves the image. It needs no network.
# Usage: build-image.sh NODE_PREFIX CONTEXT TARBALL [BUILDAH_FLAG...]
# Callers that ask for the same TARBALL share one build.
set -euo pipefail
umask 022
node=$1 context=$2 tarball=$3
shift 3

command -v buildah >/dev/null || { echo 'build-image.sh: buildah is not on PATH.' >&2; exit 1; }
# Started by another user, run.sh makes a namespace with one user, in which buildah cannot run a command.
[ "$(cat /proc/self/setgroups)" = allow ] || { echo 'build-image.sh: this test must be run as root.' >&2; exit 1; }
exec 9>"$tarball.lock"
flock 9
[ ! -f "$tarball" ] || exit 0

work=$(mktemp -d "$tarball.XXXXXX")
trap 'rm -rf "$work"' EXIT
buildah() { command buildah --root "$work/storage" --runroot "$work/run" --storage-driver vfs "$@"; }

libraries() { ldd "$1" | grep -oP '\s\K/\S+(?= \(0x)'; }

# start_base PREFIX: no base image can be pulled, so this starts one that has Node at PREFIX/bin/node.
# It sets $container, and $root to the container's files.
start_base() {
  container=$(buildah from scratch)
  root=$(buildah mount "$container")
  mkdir -p "$root$1"/{bin,lib}
  cp "$node/bin/node" "$root$1/bin"
  for library in $(libraries "$node/bin/node"); do
    case $library in
      */bin/../lib/*) cp --dereference "$library" "$root$1/lib" ;;
      *) cp --dereference --parents "$library" "$root" ;;
    esac
  done
  buildah config --env "LD_LIBRARY_PATH=$1/lib" --env PATH=/usr/local/bin:/usr/bin:/bin "$container"
}

start_base /usr/local
cp --dereference --parents /bin/sh /usr/bin/env "$root"
cp -a "$node/lib/node_modules" "$root/usr/local/lib"
ln -s ../lib/node_modules/npm/bin/npm-cli.js "$root/usr/local/bin/npm"
mkdir -p "$root"/{tmp,root}
# The build's `npm ci` takes its packages from where this machine's `npm ci` left them.
buildah config --env npm_config_cache=/npm-cache --env npm_config_offline=true \
  --env "npm_config_registry=$(npm config get registry)" "$container"
buildah commit --quiet --rm "$container" docker.io/library/node:24-slim

start_base /nodejs
buildah commit --quiet --rm "$container" gcr.io/distroless/nodejs24-debian13:nonroot

buildah build --isolation chroot --pull-never --volume "$(npm config get cache):/npm-cache" --tag function "$@" "$context"
buildah push --quiet function "docker-archive:$work/image.tar"
mv "$work/image.tar" "$tarball"
