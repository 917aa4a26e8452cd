# PostgreSQL in place of SQLite.
#   POSTGRES_PASSWORD=... docker compose -f docker-compose.yml -f deploy/compose.postgres.yml up
services:
  tilerace:
    environment:
      TILERACE_DATABASE_URL: postgres://tilerace@postgres/tilerace
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: tilerace
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres-data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that first sets up the database answers on the Unix socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=tilerace"]
      interval: 5s
      start_period: 60s
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 256mb
    logging:
      driver: local

volumes:
  postgres-data:
