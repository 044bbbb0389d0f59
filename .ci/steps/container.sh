#!/usr/bin/env bash
# Builds and runs the real Dockerfile without a Docker engine or a registry. It needs root.
# An empty image with this machine's Rust and Node mounted into it stands in for the builders.
source .ci/common.sh

export BUILDAH_ISOLATION=chroot CONTAINERS_STORAGE_CONF=$scratch/storage.conf
cat >"$CONTAINERS_STORAGE_CONF" <<TOML
[storage]
driver = "vfs"
graphroot = "$scratch/images"
runroot = "$scratch/run"
TOML
cargo_home=${CARGO_HOME:-$HOME/.cargo}
sysroot=$(rustc --print sysroot)
node_prefix=$(dirname "$(dirname "$(readlink -f "$(command -v node)")")")

stand_in=$(buildah from scratch)
root=$(buildah mount "$stand_in")
mkdir -m 1777 "$root/tmp"
for folder in bin lib lib64; do ln -s "usr/$folder" "$root/$folder"; done
# The packages come from the caches that .ci/run has filled.
buildah config --env "PATH=/toolchain/bin:/node/bin:/usr/bin" --env CARGO_HOME=/cargo --env CARGO_NET_OFFLINE=true \
  --env npm_config_cache=/npm --env npm_config_offline=true --env "npm_config_registry=$(npm config get registry)" \
  "$stand_in"
buildah commit --quiet "$stand_in" stand-in
bash .ci/release/image.sh --pull-never --build-arg BUILDER=stand-in --build-arg NODE=stand-in \
  -v "$node_prefix:/node:ro" -v "$(npm config get cache):/npm" \
  -v /usr:/usr:ro -v /etc/alternatives:/etc/alternatives:ro -v "$sysroot:/toolchain:ro" \
  -v "$cargo_home/registry:/cargo/registry"

config=$(buildah inspect --type image labyrinth | jq .Docker.config)
mapfile -t command < <(jq -r '.Entrypoint + .Cmd | .[]' <<<"$config")
mapfile -t healthcheck < <(jq -r '.Healthcheck.Test[1:][]' <<<"$config")
container=$(buildah from --pull-never labyrinth)
root=$(buildah mount "$container")
bytes=$(du -sb "$root" | cut -f1)
echo "the image holds $bytes bytes"
[ "$bytes" -lt 50000000 ] || fail "the image is over 50 MB"
cp "$root/usr/local/bin/labyrinth" "$tools/"

# As Docker does, a new volume takes its owner from the image.
cp -a "$root/data" "$scratch/volume"
chmod 755 "$scratch"
run=(buildah run -v "$scratch/volume:/data")

start_container() {
  start "${run[@]}" --env PORT=0 --env LABYRINTH_ADMIN_KEY=host-key "$container" -- "${command[@]}"
  [[ $url == http://0.0.0.0:* && $url != *:8080 ]] || fail "it listens on $url"
  url=${url/0.0.0.0/127.0.0.1}
}

# The signal goes to the server itself, at the end of buildah's chain of children.
stop_container() {
  local process=$server child
  while child=$(cat /proc/"$process"/task/*/children) && [ -n "$child" ]; do process=${child%% *}; done
  [ "$(stat -c %u "/proc/$process")" != 0 ] || fail "it runs as root"
  kill -TERM "$process"
  wait "$server" || fail "it did not stop cleanly"
  server=
}

start_container
"${run[@]}" --env "PORT=${url##*:}" "$container" -- "${healthcheck[@]}"
assert_serves_code_libraries
game=$(new_game)
curl -fsS -o /dev/null "$url$game/moves" -d 'right right'
stop_container

start_container
[ "$(curl -fsS "$url$game" | jq .turn)" = 2 ] || fail "the game did not outlast the restart"
assert_autopilot_wins "$game"
assert_contest_and_mcp "${run[@]}" "$container" -- labyrinth
stop_container
