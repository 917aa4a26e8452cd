# shellcheck shell=bash
# For the checks of a built image or package: a scratch folder, and one server at a time.

scratch=$(mktemp -d)
chmod 755 "$scratch"

# family PID: that process and all under it.
family() {
  echo "$1"
  for child in $(pgrep -P "$1"); do family "$child"; done
}

clean_up() {
  for job in $(jobs -p); do family "$job" | xargs kill 2>/dev/null || true; done
  wait
  rm -rf "$scratch"
}
trap clean_up EXIT

# eventually WHAT COMMAND...
eventually() {
  local what=$1
  shift
  for _ in {1..300}; do
    "$@" && return
    sleep 0.1
  done
  fail "waited in vain for $what."
}

is_ready() {
  kill -0 "$launcher" 2>/dev/null || fail "the server did not start."
  url=$(sed -n 's/^Tilerace is ready at //p' "$scratch/banner")
  [ -n "$url" ]
}

# start_server COMMAND...: sets url, and server to the id of the process named tilerace.
start_server() {
  : >"$scratch/banner"
  "$@" >"$scratch/banner" &
  launcher=$!
  eventually "the server" is_ready
  server=$(ps -o pid=,comm= -p "$(family "$launcher" | paste -sd, -)" | awk '$2 ~ /tilerace$/ { print $1 }')
}

has_ended() { ! kill -0 "$launcher" 2>/dev/null; }

stop_server() {
  kill -TERM "$server"
  eventually "the server to stop" has_ended
  wait "$launcher" || fail "the server exited with $? on SIGTERM."
}

# Sets race to the stored race's id.
race_once() {
  race=$(node tests/race-once.js "$url")
  echo "Race $race was run and stored."
}
