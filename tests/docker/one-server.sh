# shellcheck shell=bash
# The checks of docker-compose.yml alone. Each goes on from the state that the one before it left.

readonly MAX_BYTES=25000000 OWNER=65532

# about_init FILE: reads that file of the server's PID 1. The image has no `cat`, so another lends one.
about_init() {
  local lender
  lender=$(sed -n 's/^ *image: //p' "$site/deploy/compose.postgres.yml")
  docker run --rm --network none --pid "container:$(container tilerace)" --entrypoint cat "$lender" "/proc/1/$1"
}

check_confinement() {
  local status
  status=$(about_init status)
  grep -Eq '^Name:\s+tilerace$' <<<"$status" || fail "the server is not PID 1."
  grep -Eq "^Uid:\s+$OWNER\s" <<<"$status" || fail "the server runs as another user."
  grep -Eq '^CapBnd:\s+0+$' <<<"$status" || fail "the server can have capabilities."
  grep -Eq '^\S+ / \S+ ro,' <<<"$(about_init mounts)" || fail "the server's root is writable."
}

check_first_start() {
  local up started=$SECONDS
  run_documented 'compose up' &
  up=$!
  # The build has no time limit, since a first one is slow.
  until [ -n "$(compose ps --quiet --status running)" ]; do
    kill -0 $up 2>/dev/null || fail "the README's command ended without a server."
    sleep 1
  done
  echo "Built and started in $((SECONDS - started)) s."
  reach_server
  check_confinement
  run_race

  run_documented 'compose stop'
  wait $up
  [ "$(state tilerace ExitCode)" = 0 ] || fail "the server exited with $(state tilerace ExitCode) on SIGTERM."
}

check_health_without_server() {
  local image=$project-tilerace check
  mapfile -t check < <(docker image inspect "$image" | jq -r '.[0].Config.Healthcheck.Test[1:][]')
  ! docker run --rm --network none --entrypoint "${check[0]}" "$image" "${check[@]:1}" 2>"$scratch/refusal" ||
    fail "the health check passes with no server."
  grep 8080 "$scratch/refusal" || fail "the health check did not try the server: $(cat "$scratch/refusal")"
}

check_contents() {
  local image=$project-tilerace saved=$scratch/saved root=$scratch/root bytes layer
  mkdir "$saved" "$root"
  docker save "$image" | tar --extract --directory "$saved"
  for layer in $(jq -r '.[0].Layers[]' "$saved/manifest.json"); do
    tar --extract --verbose --verbose --numeric-owner --file "$saved/$layer" --directory "$root"
  done >"$scratch/listing"
  bytes=$(du --summarize --bytes "$root" | cut -f1)
  echo "The image holds $bytes bytes."
  [ "$bytes" -lt $MAX_BYTES ] || fail "the image is over $MAX_BYTES bytes."
  [ "$(find "$root" -type f ! -name LICENCES.txt | wc -l)" = 1 ] || fail "the image holds more than the binary."
  grep -q '^==== tokio ' "$root/LICENCES.txt" || fail "the image lacks the libraries' licences."
  file "$root/usr/local/bin/tilerace" | grep -Eq 'static(ally|-pie) linked' || fail "the binary is not static."
  [ "$(docker image inspect --format '{{.Config.User}}' "$image")" = $OWNER:$OWNER ] || fail "the user is not $OWNER."
  grep -Eq " $OWNER/$OWNER .* data/\$" "$scratch/listing" || fail "/data does not belong to $OWNER."
}

check_restart() {
  run_documented 'compose up -d'
  reach_server
  expect_race "$race" 200
  run_documented 'compose down'
  run_documented 'compose up -d --build'
  reach_server
  expect_race "$race" 200
}

check_backup() {
  local make_folder
  run_documented 'compose exec .* admin find Ada' | grep Ada || fail "admin does not find the racer."
  make_folder=$(grep -oP '^sudo \Kinstall .* backups' docs/hosting.md)
  as_root env -C "$site" sh -c "$make_folder"
  run_documented 'compose run .* backup .*'
  backed_up=$race
  run_race

  run_documented 'compose run .* restore .*'
  # shellcheck disable=SC2016
  grep -oP '`\KTILERACE_DATA_DIR=[^`]+' docs/hosting.md >"$site/.env"
  run_documented 'compose up -d'
  reach_server
  expect_race "$backed_up" 200
  expect_race "$race" 404
}

# The manual's overlay, with a number that any engine can give. Sockets get seven eighths of it.
check_open_files() {
  example "Open files" compose.limits.yml | sed -E 's/nofile: [0-9]+/nofile: 800/' >"$site/compose.limits.yml"
  echo COMPOSE_FILE=docker-compose.yml:compose.limits.yml >>"$site/.env"
  run_documented 'compose up -d'
  reach_server
  run_documented 'compose logs .*' | grep -w max_sockets=700 || fail "the server does not follow the limit."
}

check_unwritable_folder() {
  mkdir -m 755 "$scratch/unwritable"
  ! compose run --rm -T -v "$scratch/unwritable:/data" -e TILERACE_DATA_DIR=/data tilerace 2>"$scratch/refusal" ||
    fail "the server started with nowhere to write."
  grep "chown.*$OWNER.*/data" "$scratch/refusal" || fail "no cure is named in: $(cat "$scratch/refusal")"
}
