# shellcheck shell=bash
# Takes commands and examples from the docs' own text, so that the test cannot drift from them.

# Every `docker` command, from blocks and from running text, without its comment.
documented_commands() {
  # shellcheck disable=SC2016
  grep -hoP '(^|`|&& )\Kdocker [^`#]*[^`# ]' README.md docs/hosting.md | sort -u
}

# documented PATTERN: the one `docker` command that matches as a whole.
documented() {
  local found
  found=$(documented_commands | grep -Ex "docker $1") || fail "the docs have no command like: docker $1"
  [ "$(wc -l <<<"$found")" = 1 ] || fail "the docs have several commands like: docker $1"
  echo "$found"
}

# in_site COMMAND_LINE: runs it as typed. The pipe keeps Compose from asking for a terminal.
in_site() {
  echo "\$ $1" >&2
  echo "$1" >>"$scratch/commands-run"
  env -C "$site" bash -o pipefail -c "$1" </dev/null | cat
}

run_documented() {
  local command
  command=$(documented "$1") && in_site "$command"
}

# example HEADING FILE: the block under that heading of the manual which begins with "# FILE".
example() {
  sed -n "/^### $1\$/,/^##/p" docs/hosting.md | sed -n "/^# $2\$/,/^\`\`\`/p" | grep -v '^```' ||
    fail "docs/hosting.md has no example of $2 under $1."
}

expect_every_command_run() {
  local commands
  commands=$(documented_commands)
  ! grep -vxFf "$scratch/commands-run" <<<"$commands" || fail "the docs have the commands above, which no check runs."
}
