# The site on PostgreSQL and Redis, behind TLS. See docs/hosting.md.
name: klondike

# Docker's default keeps every line until the disk is full.
x-logging: &rotated
  driver: json-file
  options:
    max-size: 20m
    max-file: "5"

services:
  site:
    build: .
    command: serve --host 0.0.0.0 --workers ${WORKERS:-2}
    restart: unless-stopped
    logging: *rotated
    init: true
    stop_grace_period: 20s
    environment:
      ALLOWED_HOSTS: ${KLONDIKE_DOMAIN:?Set KLONDIKE_DOMAIN in .env}
      DATABASE_URL: postgres://site:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/site
      REDIS_URL: redis://redis/0
      EMAIL_URL: ${EMAIL_URL:-}
      KLONDIKE_FROM_EMAIL: ${KLONDIKE_FROM_EMAIL:-}
      KLONDIKE_SITE_NAME: ${KLONDIKE_SITE_NAME:-}
      KLONDIKE_CONTACT: ${KLONDIKE_CONTACT:-}
      KLONDIKE_TIME_ZONE: ${KLONDIKE_TIME_ZONE:-}
      KLONDIKE_MEMBERS_ONLY: ${KLONDIKE_MEMBERS_ONLY:-}
      KLONDIKE_METRICS_TOKEN: ${KLONDIKE_METRICS_TOKEN:-}
      KLONDIKE_HTTPS: "on"
      # Docker picks Caddy's address from these. Safe as long as the site publishes no port.
      KLONDIKE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
      SECRET_KEY: ${SECRET_KEY:-}
    volumes:
      - site:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  postgres:
    image: postgres:15
    restart: unless-stopped
    logging: *rotated
    environment:
      POSTGRES_USER: site
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username site
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    # It holds only counters and pushes in flight.
    command: ["redis-server", "--save", ""]
    restart: unless-stopped
    logging: *rotated

  caddy:
    image: caddy:2
    restart: unless-stopped
    logging: *rotated
    environment:
      KLONDIKE_DOMAIN: ${KLONDIKE_DOMAIN}
      KLONDIKE_UPSTREAM: site:8000
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data

networks:
  default:
    # Without it, Docker relays IPv6 visitors from one address, and they share its limits.
    enable_ipv6: true

volumes:
  site:
  postgres:
  caddy:
