# shellcheck shell=bash
# The checks of the files in deploy/, each with the .env that the manual gives for it.

# It has what means something to .env or in a URL.
# shellcheck disable=SC2016
readonly PASSWORD='p@ss/$word #1:%41'

# Caddy signs a certificate for localhost itself, and asks no authority.
use_example() {
  example "$1" .env | sed "s|choose-one|$PASSWORD|; s|^DOMAIN=.*|DOMAIN=localhost|" >"$site/.env"
}

# sql QUERY: asks over the network, where PostgreSQL wants the whole password.
sql() {
  compose exec -T -e "PGPASSWORD=$PASSWORD" postgres psql --host postgres --username tilerace -Atc "$1"
}

# expect_races_in_postgres COUNT
expect_races_in_postgres() {
  [ "$(sql 'SELECT count(*) FROM races')" = "$1" ] || fail "PostgreSQL does not show $1 races."
}

restore_into_postgres() {
  local restore
  restore=$(documented 'compose run .* restore .*')
  in_site "${restore% --data-dir *}"
  run_documented 'compose up -d'
  reach_server
  expect_race "$backed_up" 200
}

# Compose's names come from DNS. A static binary must also find those in /etc/hosts.
check_hosts_file() {
  local address
  address=$(docker inspect --format '{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}' "$(container postgres)")
  docker run --rm --network "${project}_default" --add-host "listed:$address" -e "PGPASSWORD=$PASSWORD" \
    "$project-tilerace" admin find Ada --database-url postgres://tilerace@listed/tilerace | grep Ada ||
    fail "PostgreSQL is not found by a name in /etc/hosts."
}

# The image that was just built stands in for a published one. The sources are out of reach.
check_published() {
  docker tag "$project-tilerace" "$project-published"
  example "A published image" .env | sed "s|^IMAGE=.*|IMAGE=$project-published|" >"$site/.env"
  mv "$site/Dockerfile" "$scratch"
  run_documented 'compose up -d'
  reach_server
  [ "$(docker inspect --format '{{.Config.Image}}' "$(container tilerace)")" = "$project-published" ] ||
    fail "the server runs from another image."
  run_race
  mv "$scratch/Dockerfile" "$site"
}

check_postgres() {
  run_documented 'compose stop'
  use_example PostgreSQL
  restore_into_postgres
  run_race
  expect_races_in_postgres 2
  check_hosts_file

  # The manual's way back to a backup of PostgreSQL, which loses the race that came after it.
  as_root find "$site/backups" -type f -delete
  run_documented 'compose run .* backup .*'
  backed_up=$race
  run_race
  run_documented 'compose down'
  docker volume rm "${project}_postgres-data"
  restore_into_postgres
  expect_race "$race" 404
  clear_project
}

caddy_answers() {
  compose cp caddy:/data/caddy/pki/authorities/local/root.crt "$CURL_CA_BUNDLE" 2>/dev/null &&
    [ "$(status_of readyz)" = 200 ]
}

# reach_caddy PATH: trusts Caddy's certificate, waits until a server is ready behind it, and sets url.
reach_caddy() {
  local address
  address=$(compose port caddy 443)
  url=https://localhost:${address##*:}$1/
  export CURL_CA_BUNDLE=$scratch/caddy.crt NODE_EXTRA_CA_CERTS=$scratch/caddy.crt
  eventually "an answer through Caddy" caddy_answers
}

check_https() {
  use_example HTTPS
  run_documented 'compose up -d'
  reach_caddy "$(sed -n 's/^BASE_PATH=//p' "$site/.env")"
  run_race
  clear_project
}

check_cluster() {
  local upgrade node before
  use_example "A cluster"
  run_documented 'compose up -d'
  for node in node{1..3}; do eventually "a healthy $node" is_healthy "$node"; done
  reach_caddy ""
  run_race

  # Compose replaces only what has changed, so a new setting takes the place of a new version.
  echo TILERACE_COUNTDOWN=2s >>"$site/.env"
  upgrade=$(documented 'compose up .* node1')
  for node in node{1..3}; do
    before=$(container "$node")
    in_site "${upgrade/node1/$node}"
    [ "$(container "$node")" != "$before" ] || fail "$node was not replaced."
    expect_race "$race" 200
  done
  run_race
  expect_races_in_postgres 2
  clear_project
}
