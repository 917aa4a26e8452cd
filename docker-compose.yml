# `docker compose up` serves on port 8080. For HTTPS and PostgreSQL, see docs/hosting.md.
name: tilerace

services:
  tilerace:
    build: .
    ports:
      - "${PORT:-8080}:8080"
    volumes:
      - data:/data
    # For any setting, such as TILERACE_COUNTDOWN=5s.
    env_file:
      - path: .env
        required: false
    restart: unless-stopped
    # More than TILERACE_DRAIN and the 5 s that the last writes may take.
    stop_grace_period: 20s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
