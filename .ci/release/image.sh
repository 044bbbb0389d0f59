#!/usr/bin/env bash
# Builds the image with buildah, as a file for `docker load`. Arguments go to `buildah build`.
source .ci/release/common.sh

archive=$dist/labyrinth-$version-image.tar
rm -f "$archive"
buildah build --format docker --tag labyrinth "$@" .
buildah push --quiet labyrinth "docker-archive:$archive:labyrinth:$version"
