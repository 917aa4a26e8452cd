# shellcheck shell=bash
# Builds the last release and this source, as `old` and `new`, and starts PostgreSQL at `postgres`.
source tests/setup.sh
source tests/serving.sh

need_rust
need_node_packages
need_postgres
need_released_commit

target=${CARGO_TARGET_DIR:-$PWD/target}
released=$target/released/$(cat tests/released/commit)
if [ ! -d "$released" ]; then
  mkdir -p "$released"
  git archive "$(cat tests/released/commit)" | tar --extract --directory "$released"
fi
# A debug build is enough for the old one, which is never timed.
env -C "$released" cargo build --locked --package tilerace --target-dir target
[ -n "${TILERACE_BIN:-}" ] || cargo build --release --locked --package tilerace
old=$released/target/debug/tilerace
new=${TILERACE_BIN:-$target/release/tilerace}

free_port() {
  node -e 'import("./tests/browser/support/ports.js").then(async (m) => console.log(`${await m.freePort()}`))'
}

# PostgreSQL refuses to run as root.
as_owner=()
mkdir "$scratch/postgres"
if [ "$(id -u)" = 0 ]; then
  as_owner=(setpriv --reuid 65534 --regid 65534 --clear-groups)
  chown 65534 "$scratch/postgres"
fi
as_owner=(env -C "$scratch/postgres" "${as_owner[@]}")
"${as_owner[@]}" "$POSTGRES_BIN/initdb" -D data --no-sync -A trust -U tilerace -E UTF8 --locale=C >/dev/null
port=$(free_port)
postgres=postgres://tilerace@127.0.0.1:$port
"${as_owner[@]}" "$POSTGRES_BIN/postgres" -D data -p "$port" -k "" 2>"$scratch/postgres.log" &
eventually PostgreSQL "$POSTGRES_BIN/pg_isready" --quiet --dbname "$postgres/postgres"

create_database() { "$POSTGRES_BIN/psql" --quiet "$postgres/postgres" -c "CREATE DATABASE $1"; }
