# shellcheck shell=bash
# Finds or installs the tools that tests and lint need. On Debian and Ubuntu it installs them.
# Elsewhere it says what to install and fails, so that no suite is ever skipped.

step() { printf '\n== %s\n' "$1"; }

fail() {
  printf 'Cannot go on: %s\n' "$1" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# apt_install WHAT PACKAGE...: WHAT tells people on other systems what to install.
apt_install() {
  local what=$1
  shift
  have apt-get || fail "install $what, then run this again."
  step "Installing $*"
  { as_root apt-get update -qq &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"; } ||
    fail "apt-get could not install $*. Install $what, then run this again."
}

# The tests start their own servers, so the service that a package brings is not wanted.
no_service() { [ ! -d /run/systemd/system ] || as_root systemctl disable --now "$1"; }

need_rust() {
  have cargo || fail "install Rust from https://rustup.rs, then run this again."
  have cc || apt_install "a C compiler" build-essential
}

need_node_packages() {
  { have node && have npm; } || apt_install "Node.js 20 or later, with npm" nodejs npm
  [ "$(node -p 'parseInt(process.versions.node)')" -ge 20 ] ||
    fail "Node.js is $(node --version). Install version 20 or later from https://nodejs.org."
  if ! cmp -s package-lock.json node_modules/.installed-lock; then
    step "Installing npm packages"
    npm ci
    cp package-lock.json node_modules/.installed-lock
  fi
}

# Exports POSTGRES_BIN, the folder of initdb and postgres. Each test starts a cluster of its own.
need_postgres() {
  find_bin() { printf '%s\n' "$(dirname "$(command -v initdb)")" /usr/lib/postgresql/*/bin |
    while read -r bin; do [ ! -x "$bin/initdb" ] || echo "$bin"; done | tail -n 1; }
  POSTGRES_BIN=${POSTGRES_BIN:-$(find_bin)}
  if [ -z "$POSTGRES_BIN" ]; then
    apt_install "the PostgreSQL server, and set POSTGRES_BIN to its programs' folder" postgresql
    no_service postgresql
    POSTGRES_BIN=$(find_bin)
  fi
  export POSTGRES_BIN
}

# REDIS_SERVER names another program to test with, such as valkey-server.
need_redis() {
  if have "${REDIS_SERVER:-redis-server}"; then return; fi
  apt_install "Redis 7 or later, or set REDIS_SERVER to a valkey-server" redis-server
  no_service redis-server
}

# Exports CHROMIUM, the browser's path.
need_chromium() {
  # The headless shell takes far less CPU than the whole browser.
  CHROMIUM=${CHROMIUM:-$(command -v chromium-headless-shell || true)}
  if [ -z "$CHROMIUM" ] && grep -qs '^ID=debian' /etc/os-release; then
    apt_install "Chromium or Chrome, and set CHROMIUM to its path" chromium-headless-shell
    CHROMIUM=$(command -v chromium-headless-shell)
  fi
  CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v google-chrome || true)}
  if [ -z "$CHROMIUM" ] && grep -qs '^ID=ubuntu' /etc/os-release; then
    # Ubuntu's own package is a snap, which runs in few containers.
    step "Installing Playwright's Chromium"
    npx playwright install --with-deps chromium
    CHROMIUM=$(node -p 'require("@playwright/test").chromium.executablePath()')
  elif [ -z "$CHROMIUM" ]; then
    apt_install "Chromium or Chrome, and set CHROMIUM to its path" chromium
    CHROMIUM=$(command -v chromium)
  fi
  export CHROMIUM
}

# Exports FIREFOX, the browser's path.
need_firefox() {
  FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox || true)}
  local what="Firefox 128 or later from https://www.firefox.com, and set FIREFOX to its path"
  if [ -z "$FIREFOX" ]; then
    ! grep -qs '^ID=ubuntu' /etc/os-release || fail "install $what. Ubuntu's own is a snap."
    apt_install "$what" firefox-esr
    FIREFOX=$(command -v firefox-esr)
  fi
  # A snap cannot read the profile that the test makes for it.
  if [[ $FIREFOX = /snap/* ]] || grep -qsI /snap/bin/firefox "$FIREFOX"; then
    fail "$FIREFOX is a snap. Install $what."
  fi
  export FIREFOX
}

# WebKitGTK has Safari's engine. It has no headless mode, so it draws on Xvfb.
need_webkit() {
  have Xvfb || apt_install Xvfb xvfb
  # The package is webkit2gtk-driver up to Debian 12 and Ubuntu 24.04, then webkitgtk-webdriver.
  local either='?or(?exact-name(webkit2gtk-driver),?exact-name(webkitgtk-webdriver))'
  have WebKitWebDriver || apt_install "WebKitGTK's WebKitWebDriver" "?and(?not(?virtual),$either)"
}

need_proxies() {
  export PATH=$PATH:/usr/sbin
  have openssl || apt_install OpenSSL openssl
  for proxy in nginx caddy; do
    if have $proxy; then continue; fi
    apt_install $proxy $proxy
    no_service $proxy
  done
}

# The public API and an open tab are both tested against a release.
need_released_commit() {
  local released
  released=$(cat tests/released/commit)
  git cat-file -e "$released" 2>/dev/null || git fetch --quiet origin "$released" ||
    fail "this clone lacks the released commit $released. Run git fetch --unshallow."
}

# Building it takes about ten minutes, once.
need_semver_checks() {
  if have cargo-semver-checks; then return; fi
  step "Installing cargo-semver-checks"
  cargo install cargo-semver-checks --version '^0.51' --locked --debug
}

need_faketime() { have faketime || apt_install libfaketime faketime; }

need_pgbouncer() {
  export PATH=$PATH:/usr/sbin
  if have pgbouncer; then return; fi
  apt_install PgBouncer pgbouncer
  no_service pgbouncer
}

# Puts the tests' databases in memory where there is room, so that a slow disk does not pass for an
# outage. The folder goes when the script ends.
prefer_memory() {
  local folder free_kib
  free_kib=$(df -Pk /dev/shm 2>/dev/null | awk 'NR == 2 { print $4 }') || return 0
  [ "${free_kib:-0}" -ge 4000000 ] && folder=$(mktemp -d -p /dev/shm tilerace.XXXXXX) || return 0
  # shellcheck disable=SC2064
  trap "rm -rf $folder" EXIT
  # PostgreSQL runs as another user, and one test runs a copy of the binary from here.
  chmod 755 "$folder"
  if install /bin/true "$folder/true" && "$folder/true" 2>/dev/null; then export TMPDIR=$folder; fi
}
