#!/usr/bin/env bash
# Installs the programs and CRDs of the test control plane into a cache outside the checkout.
# Usage: install.sh [NAME...], with names from ALL below. What is already there is kept.
set -euo pipefail

ALL=(kubernetes crossplane-core crossplane provider-kubernetes envoy-gateway provider-kubernetes-old inference-extension promtool node)
CORE=v2.4.3 CLI=v2.5.0 PROVIDER=v1.3.1 OLD_PROVIDER=v1.2.1 INFERENCE_EXTENSION=v1.6.2
ENVOY_GATEWAYS=(v1.8.3 v1.9.1)

here=$(cd "$(dirname "$0")" && pwd)
cache=${SERVING_STACK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/function-serving-stack}
mkdir -p "$cache"/{bin,src,modules}
export GOTOOLCHAIN=go1.27.3 CGO_ENABLED=0

# Runs that start together take turns, so that nothing is built twice.
exec 9>"$cache/lock"
if command -v flock >/dev/null; then flock 9; fi

need() {
  command -v "$1" >/dev/null || { echo "install.sh: $1 is not on PATH. $2" >&2; exit 1; }
}

# link_module NAME MODULE VERSION: the CRDs that a module ships are read from modules/NAME.
link_module() {
  [ "$(readlink -e "$cache/modules/$1" | sed 's/.*@//')" = "$3" ] && return
  need go 'Install Go 1.21 or later; it fetches the pinned toolchain itself.'
  ln -sfn "$(cd "$cache" && go mod download -json "$2@$3" | sed -n 's/.*"Dir": "\(.*\)",/\1/p')" "$cache/modules/$1"
}

# build NAME MODULE PACKAGE VERSION [REPLACEMENT]: `go install` refuses modules with replace lines.
# With UNOPTIMIZED set, only Go's standard library is optimized, and that is shared with the other builds.
# VERSION_VARIABLE names a Go variable that the linker sets to VERSION.
build() {
  local name=$1 module=$2 package=$2/$3 version=$4 replacement=${5:-}
  local binary=$cache/bin/$name-$version
  link_module "$name" "$module" "$version"
  if [ ! -x "$binary" ]; then
    echo "Building $name $version"
    local dir=$cache/src/$name-$version
    mkdir -p "$dir"
    (
      cd "$dir"
      printf 'module tools\n\ngo %s\n' "${GOTOOLCHAIN#go}" >go.mod
      [ -z "$replacement" ] || go mod edit -replace "$replacement"
      go get -tool "$package@$version" 2>&1 | { grep -vE '^go: (downloading|added)' || true; }
      go build -gcflags="all=-dwarf=false${UNOPTIMIZED:+ -N -l}" -gcflags=std=-dwarf=false \
        -ldflags="-s -w${VERSION_VARIABLE:+ -X $VERSION_VARIABLE=$version}" -o "$binary.tmp" "$package"
    )
    mv "$binary.tmp" "$binary"
  fi
  ln -sfn "$binary" "$cache/bin/$name"
}

# The package manager holds each package's constraint against the version that core was built with.
crossplane_core() {
  local binary=$cache/bin/crossplane-core-$CORE
  [ "$("$binary" --version 2>/dev/null)" = $CORE ] || rm -f "$binary"
  VERSION_VARIABLE=github.com/crossplane/crossplane-runtime/v2/pkg/version.version \
    build crossplane-core github.com/crossplane/crossplane/v2 cmd/crossplane $CORE
}

# Each minor version is installed under its own name, such as envoy-gateway-v1.8. These are the largest
# builds, and nothing measures the controller's speed, so they skip the optimizer.
envoy_gateways() {
  local version
  for version in "${ENVOY_GATEWAYS[@]}"; do
    UNOPTIMIZED=1 build "envoy-gateway-${version%.*}" github.com/envoyproxy/gateway cmd/envoy-gateway "$version"
  done
}

# from_conda PROGRAM PACKAGE: links a program of conda-forge's, and installs its package if need be.
from_conda() {
  if [ ! -x "$cache/conda/bin/$1" ]; then
    need micromamba "It installs $1 from conda-forge."
    local verb=create
    [ ! -d "$cache/conda/conda-meta" ] || verb=install
    micromamba $verb --yes --quiet --prefix "$cache/conda" --override-channels --channel conda-forge "$2"
  fi
  ln -sfn "$cache/conda/bin/$1" "$cache/bin/$1"
}

# Takes each program from KUBEBUILDER_ASSETS or PATH, and from conda-forge only if it is in neither.
kubernetes() {
  local entry program found
  for entry in etcd kube-apiserver:kubernetes-server kube-controller-manager:kubernetes-server \
    kubectl:kubernetes-client crane actionlint; do
    program=${entry%:*}
    [ -x "$cache/bin/$program" ] && continue
    if found=$(PATH=${KUBEBUILDER_ASSETS:+$KUBEBUILDER_ASSETS:}$PATH command -v "$program"); then
      ln -sfn "$found" "$cache/bin/$program"
    else
      from_conda "$program" "${entry#*:}"
    fi
  done
  # provider-helm embeds Helm 4, which treats CRDs differently from a Helm 3 that may be on PATH.
  from_conda helm 'kubernetes-helm=4'
}

# conda-forge's Prometheus has no promtool. Debian's is unpacked, as installing it would start a server.
install_promtool() {
  [ -x "$cache/bin/promtool" ] && return
  local found
  found=$(command -v promtool) || {
    need apt-get 'Put promtool, which comes with Prometheus, on PATH instead.'
    mkdir -p "$cache/debian"
    (
      cd "$cache/debian"
      apt-get download -qq promtool 2>/dev/null || apt-get download -qq prometheus
      for package in prom*.deb; do dpkg-deb --extract "$package" .; done
    )
    found=$cache/debian/usr/bin/promtool
  }
  ln -sfn "$found" "$cache/bin/promtool"
}

# The Node of the image's base, for the stand-in that the install test makes of that base.
install_node() {
  [ -x "$cache/node-24/bin/node" ] && return
  need micromamba 'It installs Node 24 from conda-forge.'
  micromamba create --yes --quiet --prefix "$cache/node-24" --override-channels --channel conda-forge nodejs=24
}

provider=github.com/crossplane-contrib/provider-kubernetes
for name in "${@:-${ALL[@]}}"; do
  case $name in
    kubernetes) kubernetes ;;
    node) install_node ;;
    promtool) install_promtool ;;
    crossplane-core) crossplane_core ;;
    crossplane) build "$name" github.com/crossplane/cli/v2 cmd/crossplane $CLI ;;
    provider-kubernetes) build "$name" $provider cmd/provider $PROVIDER "github.com/nebius/gosdk=$here/nebius" ;;
    provider-kubernetes-old) build "$name" $provider cmd/provider $OLD_PROVIDER ;;
    envoy-gateway) envoy_gateways ;;
    inference-extension) link_module "$name" sigs.k8s.io/gateway-api-inference-extension $INFERENCE_EXTENSION ;;
    *) echo "install.sh: unknown name $name. Choose from: ${ALL[*]}" >&2; exit 2 ;;
  esac
done
