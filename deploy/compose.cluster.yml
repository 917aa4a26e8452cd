# Three nodes, with Valkey, PostgreSQL and Caddy. It stands alone, without docker-compose.yml.
#   DOMAIN=race.example.org POSTGRES_PASSWORD=... REDIS_PASSWORD=... \
#     docker compose -f deploy/compose.cluster.yml up
name: tilerace-cluster

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-node: &node
  <<: [*service, *confined]
  # node1 builds it for all three.
  image: ${COMPOSE_PROJECT_NAME}-node
  pull_policy: never
  environment:
    TILERACE_PUBLIC_URL: https://${DOMAIN:?set it to the name that points at this machine}/
    TILERACE_TRUSTED_PROXIES: private
    TILERACE_DATABASE_URL: postgres://tilerace@postgres/tilerace
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    TILERACE_REDIS_URL: redis://:${REDIS_PASSWORD:?choose a password of letters and digits for Valkey}@valkey
  # For any other setting.
  env_file:
    - path: ../.env
      required: false
  # Only the solver's tables, which a node builds again if they are gone.
  volumes: [/data]
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_healthy }
    # Caddy then stops last, so racers stay connected through the drain.
    caddy: { condition: service_started }
  stop_grace_period: 20s

services:
  node1:
    <<: *node
    build: ..
  node2: *node
  node3: *node

  valkey:
    <<: [*service, *confined]
    image: valkey/valkey:8
    user: valkey
    # Nothing lasting lives here, so it keeps nothing on disk.
    command: ["valkey-server", "--save", "", "--requirepass", "${REDIS_PASSWORD:-}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-}
    healthcheck:
      test: ["CMD-SHELL", "valkey-cli ping | grep -q PONG"]
      interval: 5s

  postgres:
    extends:
      file: compose.postgres.yml
      service: postgres

  caddy:
    <<: [*service, *confined]
    image: caddy:2
    ports:
      - "${HTTP_PORT:-80}:80"
      - "${HTTPS_PORT:-443}:443"
      - "${HTTPS_PORT:-443}:443/udp"
    environment:
      DOMAIN: ${DOMAIN:-}
      NODES: node1:8080 node2:8080 node3:8080
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy-data:/data
      - caddy-config:/config
    cap_add: [NET_BIND_SERVICE]

volumes:
  postgres-data:
  caddy-data:
  caddy-config:
