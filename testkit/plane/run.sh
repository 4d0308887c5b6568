#!/usr/bin/env bash
# Runs a command that starts control planes, in network and PID namespaces of its own: some of the
# programs bind all interfaces, and the kernel ends whatever is left in a PID namespace.
# Usage: run.sh COMMAND [ARG...]
#   PLANE_PREBUILT=1   skip installing the programs and building dist
#   PLANE_KEEP_LOGS=1  keep the logs after a success too
set -euo pipefail
cd "$(dirname "$0")/../.."
export PATH=$PWD/node_modules/.bin:$PATH:/usr/sbin:/sbin

for program in unshare nsenter setpriv ip openssl; do
  command -v $program >/dev/null || {
    echo "run.sh: $program is not on PATH. The plane needs Linux with util-linux, iproute2 and OpenSSL." >&2
    exit 1
  }
done

# npm passes INT and TERM on, but cannot pass on a KILL.
if [ -n "${npm_lifecycle_event:-}" ] && [ -z "${PLANE_TIED:-}" ]; then
  PLANE_TIED=1 exec setpriv --pdeathsig TERM testkit/plane/run.sh "$@"
fi

if [ -z "${PLANE_PREBUILT:-}" ]; then
  testkit/plane/tools/install.sh kubernetes crossplane-core provider-kubernetes \
    envoy-gateway inference-extension data-plane crossplane node
  # Only the upgrade test needs the release, and it fails by itself without one.
  testkit/plane/tools/release.sh || true
  npm run --silent build
fi

PLANE_ROOT=$(mktemp -d -t serving-stack-XXXXXX)
export PLANE_ROOT

namespaces=(--net --pid --fork --kill-child --mount-proc)
[ "$(id -u)" = 0 ] || namespaces+=(--map-root-user)

# unshare ignores INT and TERM while it waits, so it runs in the background and is killed from here.
# The inner shell stays as PID 1, to reap orphans.
setpriv --pdeathsig KILL unshare "${namespaces[@]}" bash -c 'ip link set lo up && "$@"; exit' plane "$@" <&0 &
runner=$!
# The playground's shell enters the namespaces through this process.
echo $runner >"$PLANE_ROOT/pid"
interrupted=
trap 'interrupted=1; kill -KILL $runner' INT TERM HUP
status=0
wait $runner 2>/dev/null || status=$?
wait 2>/dev/null

rm -rf "$PLANE_ROOT/state" || true
if [ -n "${PLANE_KEEP_LOGS:-}" ] || { [ $status != 0 ] && [ -z "$interrupted" ]; }; then
  echo "The plane's logs are in $PLANE_ROOT/logs" >&2
else
  rm -rf "$PLANE_ROOT"
fi
exit $status
