# shellcheck shell=bash
# Finds a Docker engine with Compose, or starts a private one that keeps its data in $work.

# The private engine's process. Empty while the machine's own engine is in use.
engine=
# Folders that it makes outside $work, whatever its settings.
engine_litter=()

has_engine() { docker info >/dev/null 2>&1; }

# The packages are unpacked, since installing them would start a service and replace the client.
unpack_engine() {
  local packages=(docker.io containerd runc tini) package
  [ ! -d "$work/engine" ] || return 0
  apt_install "Docker, and start it" iptables iproute2 libdevmapper1.02.1 libseccomp2
  # Debian 13 has the client in a package of its own.
  if apt-cache show docker-cli 2>/dev/null | grep -q '^Source: docker.io'; then packages+=(docker-cli); fi
  mkdir "$scratch/packages"
  env -C "$scratch/packages" apt-get download -qq -o APT::Sandbox::User=root "${packages[@]}"
  for package in "$scratch"/packages/*.deb; do dpkg -x "$package" "$work/unpacking"; done
  mv "$work/unpacking" "$work/engine"
}

engine_is_up() {
  kill -0 "$engine" 2>/dev/null || fail "the engine did not start: $(tail "$work/engine.log")"
  has_engine
}

# It has a network of its own, with no way out, so it changes neither the machine's firewall nor
# its ports. Like a rootless engine, it cannot raise a limit above its own.
start_engine() {
  local programs=$work/engine/usr/sbin:$work/engine/usr/bin folder
  [ "$(id -u)" = 0 ] || fail "no Docker engine answers. Start one, or run this as root for a private one."
  unpack_engine
  export PATH=$PATH:$programs DOCKER_HOST=unix://$scratch/docker.sock DOCKER_CONFIG=$work/client
  unset DOCKER_CONTEXT DOCKER_TLS_VERIFY
  for folder in /etc/docker /opt/containerd; do [ -e $folder ] || engine_litter+=("$folder"); done
  echo '{}' >"$scratch/daemon.json"
  # setsid keeps Ctrl-C from the engine, which must outlive the removal of the containers.
  PATH=$programs:$PATH:/usr/sbin setsid setpriv --bounding-set -sys_resource unshare --net --mount \
    sh -ec 'ip link set lo up; mount -t tmpfs tmpfs /run; exec "$@"' sh \
    dockerd --config-file "$scratch/daemon.json" --data-root "$work/data" --host "$DOCKER_HOST" \
    >"$work/engine.log" 2>&1 &
  engine=$!
  eventually "the engine" engine_is_up
}

stop_engine() {
  [ -n "$engine" ] || return 0
  kill "$engine" && wait "$engine"
  rm -rf "${engine_litter[@]}"
}

has_compose() {
  local version
  version=$(docker compose version --short 2>/dev/null) &&
    printf '%s\n' 2.24 "${version#v}" | sort --version-sort --check=quiet
}

need_compose() {
  if has_compose; then return; fi
  [ -n "$engine" ] || fail "install Docker Compose 2.24 or later, then run this again."
  # Debian 12 has only version 1. Version 5 cannot build without buildx.
  have micromamba || fail "install micromamba, which fetches Docker Compose from conda-forge, then run this again."
  micromamba create -q -y -p "$work/compose" -c conda-forge 'docker-compose=2'
  mkdir -p "$DOCKER_CONFIG/cli-plugins"
  ln -sf "$work/compose/bin/docker-compose" "$DOCKER_CONFIG/cli-plugins/"
}

need_engine() {
  has_engine || start_engine
  need_compose
  echo "Docker $(docker version --format '{{.Server.Version}}'), Compose $(docker compose version --short)"
}

# beside_engine COMMAND...: runs it where the published ports can be reached.
beside_engine() {
  if [ -n "$engine" ]; then nsenter --target "$engine" --net "$@"; else "$@"; fi
}
