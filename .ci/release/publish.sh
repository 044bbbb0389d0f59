#!/usr/bin/env bash
# Makes a draft release on GitHub of all that the other scripts built.
source .ci/release/common.sh

cd "$dist"
sha256sum labyrinth* >SHA256SUMS
gh release create "v$version" --draft --title "Labyrinth $version" --notes-file "$OLDPWD/CHANGELOG.md" ./*
