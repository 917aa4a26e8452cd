# shellcheck shell=bash
# The site: a copy of the repository, in which Compose runs as it would in an operator's clone. It has
# a project name and ports of its own, so that a real installation on the same engine is left alone.

site=$scratch/site

make_site() {
  # The private engine's name stays the same, so that its stand-ins are found again.
  project=tilerace-test
  [ -n "$engine" ] || project+=-$(od -An -N4 -tx4 /dev/urandom | tr -d ' ')
  # The shell's variables would win over those in .env.
  unset "${!COMPOSE_@}" DOMAIN BASE_PATH POSTGRES_PASSWORD REDIS_PASSWORD
  # The engine picks a free port for 0.
  export COMPOSE_PROJECT_NAME=$project PORT=127.0.0.1:0 HTTP_PORT=127.0.0.1:0 HTTPS_PORT=127.0.0.1:0
  mkdir "$site"
  git ls-files -z --cached --others --exclude-standard |
    tar --create --null --files-from - --ignore-failed-read | tar --extract --directory "$site"
  # A run that was killed leaves its containers in the private engine.
  clear_project
}

compose() { env -C "$site" docker compose "$@" </dev/null; }

# ours KIND: the ids of the project's containers, networks, volumes or images.
ours() {
  local options=(--quiet --filter "label=com.docker.compose.project=$project")
  [ "$1" != container ] || options+=(--all)
  docker "$1" ls "${options[@]}" | sort -u
}

# each COMMAND...: runs it on the words of the input, if there are any.
each() { xargs --no-run-if-empty "$@"; }

# Removes the project's containers, networks and volumes.
clear_project() {
  local mounted
  # A volume with no name has no label, and `down --volumes` misses it once its container was replaced.
  mounted=$(ours container | each docker inspect --format '{{range .Mounts}}{{println .Name}}{{end}}')
  ours container | each docker rm --force
  ours network | each docker network rm
  { echo "$mounted" && ours volume; } | sort -u | each docker volume rm
} >/dev/null

remove_site() {
  [ -n "${project:-}" ] || return 0
  clear_project
  ours image | each docker rmi --force
  # The image's user owns it.
  [ ! -d "$site/backups" ] || as_root rm -rf "$site/backups"
}

show_logs() {
  [ -z "${project:-}" ] || ours container | each --verbose -n 1 docker logs --tail 20
}

container() { compose ps --all --quiet "$1"; }

# state SERVICE FIELD
state() { docker inspect --format "{{.State.$2}}" "$(container "$1")"; }

is_healthy() { [ "$(state "$1" Health.Status)" = healthy ]; }

# reach_server: waits until Docker's health check passes, and sets url.
reach_server() {
  eventually "a healthy server" is_healthy tilerace
  url=http://$(compose port tilerace 8080)/
}

# Sets race to the stored race's id.
run_race() {
  race=$(beside_engine node tests/race-once.js "$url")
  echo "Race $race was run and stored."
}

# status_of PATH
status_of() { beside_engine curl -s --noproxy '*' -o /dev/null -w '%{http_code}' "$url$1"; }

# expect_race ID STATUS
expect_race() {
  local status
  status=$(status_of "api/races/$1") || true
  [ "$status" = "$2" ] || fail "asking for race $1 gives $status, not $2."
}
