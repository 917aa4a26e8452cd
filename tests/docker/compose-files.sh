# shellcheck shell=bash
# What each combination of compose files comes to, with no container started.

# expect_compose "FILE..." JQ_CONDITION
expect_compose() {
  # An unprivileged engine may refuse these, and then the container does not start.
  local modest='all(.[]; .ulimits == null and .sysctls == null and .privileged == null)'
  local files=() file condition
  for file in $1; do files+=(-f "$file"); done
  for condition in "$2" "$modest"; do
    PORT='' HTTP_PORT='' HTTPS_PORT='' DOMAIN=example.org POSTGRES_PASSWORD='p@ss/word#1' REDIS_PASSWORD=secret \
      compose "${files[@]}" config --format json | jq -e ".services | $condition" >/dev/null ||
      fail "$1 does not give $condition"
  done
}

check_compose_files() {
  local base=docker-compose.yml https=deploy/compose.https.yml postgres=deploy/compose.postgres.yml
  local public='[.caddy.ports[].published] == ["80", "443", "443"]'
  local proxied='.tilerace | .ports == null and .environment.TILERACE_TRUSTED_PROXIES == "private"
    and .environment.TILERACE_PUBLIC_URL == "https://example.org/"'
  local stored='.tilerace.environment.PGPASSWORD == .postgres.environment.POSTGRES_PASSWORD
    and .postgres.ports == null'
  expect_compose $base '.tilerace | .ports[0].published == "8080" and .read_only and .cap_drop == ["ALL"]'
  expect_compose "$base $https" "($proxied) and $public"
  expect_compose "$base $postgres" "$stored"
  expect_compose "$base $https $postgres" "($proxied) and $stored"
  expect_compose deploy/compose.cluster.yml "$public"' and (.node1 | del(.build)) == .node3
    and .node1.ports == null and .valkey.ports == null
    and .node1.environment.TILERACE_REDIS_URL == "redis://:\(.valkey.command[-1])@valkey"
    and .node1.environment.PGPASSWORD == .postgres.environment.POSTGRES_PASSWORD'
}
