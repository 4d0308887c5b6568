#!/usr/bin/env bash
# A stand-in for Docker with buildx's default driver and the classic image store. It builds nothing:
# $IMAGES/ARCHITECTURE.tar is the image of each platform, and the folder $STORE is the image store.
set -eu
command="$1 $2" last=${*: -1} load=
for argument; do
  case $argument in
    --platform=linux/*) architecture=${argument#*/} ;;
    --tag=*) tag=${argument#*=} ;;
    --output=*) output=${argument#*=} ;;
    --load) load=1 ;;
  esac
done

case $command in
  'buildx build')
    if [[ ${output:-} == type=docker,dest=* ]]; then
      echo 'ERROR: Docker exporter is not supported for the docker driver.' >&2
      exit 1
    fi
    test -f "$last/Dockerfile"
    # The default driver loads without being asked, but the others do not.
    [ -z "$load" ] || cp "$IMAGES/$architecture.tar" "$STORE/$tag"
    ;;
  'image save') cp "$STORE/$last" "$output" ;;
  'image rm') rm "$STORE/$last" ;;
  *) exit 1 ;;
esac
