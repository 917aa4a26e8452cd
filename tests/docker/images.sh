# shellcheck shell=bash
# Provides the images that the Dockerfile and the compose files name. One that cannot be pulled gets
# a stand-in made from Debian's packages, under a name that nothing else would take for the real one.

# What this run added to the machine's own engine.
added_images=()

# debian FOLDER RELEASE PACKAGE,...: makes a small Debian there, once.
debian() {
  [ ! -d "$1" ] || return 0
  [ "$(id -u)" = 0 ] || fail "an image cannot be pulled, and making a stand-in needs root."
  have debootstrap || apt_install debootstrap debootstrap
  rm -rf "$1.partial"
  # With mounts of its own, an interrupted run leaves none behind.
  unshare --mount debootstrap --variant=minbase --include="$3" "$2" "$1.partial" >"$1.log" 2>&1 ||
    fail "debootstrap failed: $(tail "$1.log")"
  rm -f "$1.partial"/var/cache/apt/archives/*.deb
  mv "$1.partial" "$1"
}

# import_image NAME FOLDER DOCKERFILE_LINE...
import_image() {
  local name=$1 folder=$2 changes=() line
  shift 2
  for line in "LABEL recipe=$recipe" "$@"; do changes+=(--change "$line"); done
  tar --create --numeric-owner --directory "$folder" . | docker import "${changes[@]}" - "$name" >/dev/null
}

# The official image's Debian, with this machine's toolchain and downloaded crates.
make_rust() {
  local root=$work/builder
  need_rust
  debian "$root" bookworm gcc,libc6-dev
  cargo fetch --locked
  rm -rf "$root"/{rust,cargo}
  mkdir -p "$root"/{rust,cargo/registry}
  cp -a "$(rustc --print sysroot)"/{bin,lib} "$root/rust"
  cp -a "${CARGO_HOME:-$HOME/.cargo}"/registry/{cache,index} "$root/cargo/registry"
  import_image "$1" "$root" "ENV PATH=/rust/bin:/usr/bin:/bin CARGO_HOME=/cargo CARGO_NET_OFFLINE=true"
}

# Debian 13 has the major versions that the compose files name.
import_service() {
  local root=$work/services
  debian "$root" trixie postgresql-17,valkey-server,caddy
  install tests/docker/start-postgres "$root/usr/local/bin/"
  chroot "$root" install -d -o postgres -m 700 /var/lib/postgresql/data
  import_image "$1" "$root" "ENV PATH=/usr/lib/postgresql/17/bin:/usr/local/bin:/usr/bin" "${@:2}"
}

make_postgres() {
  import_service "$1" "USER postgres" "ENV PGDATA=/var/lib/postgresql/data" 'CMD ["start-postgres"]'
}

make_valkey() { import_service "$1"; }

make_caddy() {
  import_service "$1" "ENV XDG_DATA_HOME=/data XDG_CONFIG_HOME=/config" \
    'CMD ["caddy", "run", "--config", "/etc/caddy/Caddyfile", "--adapter", "caddyfile"]'
}

# need_image KIND: finds the image whose name begins with that. A stand-in's name takes its place in
# the copy of the repository.
need_image() {
  local files=("$site"/{Dockerfile,deploy/compose.*.yml}) official stand_in=$project-stand-in-$1 recipe
  official=$(sed -En "s/^( *image: |ARG BUILDER=)($1[:/].*)/\2/p" "${files[@]}" | sort -u)
  [ "$(wc -w <<<"$official")" = 1 ] || fail "the files should name one image of $1, but name: $official"
  if docker image inspect "$official" >/dev/null 2>&1; then return; fi
  if [ -z "$engine" ] && docker pull --quiet "$official"; then
    added_images+=("$official")
    return
  fi

  echo "A stand-in takes the place of $official."
  # The private engine keeps a stand-in until what it is made from changes.
  recipe=$({
    declare -f debian import_image "make_$1"
    case $1 in
      rust) rustc --version && cat Cargo.lock ;;
      *) declare -f import_service && cat tests/docker/start-postgres ;;
    esac
  } | sha256sum | cut -c-16)
  [ -n "$(docker images --quiet --filter "label=recipe=$recipe" "$stand_in")" ] || "make_$1" "$stand_in"
  [ -n "$engine" ] || added_images+=("$stand_in")
  sed -Ei "s#(image: |BUILDER=)$official\$#\1$stand_in#" "${files[@]}"
}

remove_images() {
  [ ${#added_images[@]} = 0 ] || docker rmi "${added_images[@]}"
  # Stand-ins that newer ones have replaced.
  [ -z "$engine" ] || docker image prune --force
}
