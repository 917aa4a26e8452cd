# HTTPS on a domain, with a certificate that Caddy gets and renews.
#   DOMAIN=race.example.org docker compose -f docker-compose.yml -f deploy/compose.https.yml up
services:
  tilerace:
    # A published port would let anyone arrive from the bridge's private address, and be trusted.
    ports: !reset []
    environment:
      TILERACE_PUBLIC_URL: https://${DOMAIN:?set it to the name that points at this machine}${BASE_PATH:-}/
      TILERACE_TRUSTED_PROXIES: private
    # Caddy then stops last, so racers stay connected through the drain.
    depends_on: [caddy]

  caddy:
    image: caddy:2
    ports:
      - "${HTTP_PORT:-80}:80"
      - "${HTTPS_PORT:-443}:443"
      - "${HTTPS_PORT:-443}:443/udp"
    environment:
      DOMAIN: ${DOMAIN:-}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy-data:/data
      - caddy-config:/config
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  caddy-data:
  caddy-config:
