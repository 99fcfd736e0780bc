# Unbuilt: the tests check what `docker-compose config` makes of this file, and run no container.
services:
  klondike:
    build: .
    command: [serve, --host, 0.0.0.0, --workers, "2"]
    ports: ["127.0.0.1:8000:8000"]
    environment:
      DATABASE_URL: postgres://klondike@postgres/klondike
      # Apart from the address, where characters such as / would have to be escaped.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
      REDIS_URL: redis://redis:6379/0
      KLONDIKE_PUBLIC_URL: ${KLONDIKE_PUBLIC_URL:-}
      # A proxy on the host arrives from the bridge's gateway, below, and not from 127.0.0.1.
      KLONDIKE_PROXIES: ${KLONDIKE_PROXIES:-172.29.52.1}
      KLONDIKE_HOSTS: ${KLONDIKE_HOSTS:-}
      KLONDIKE_SMTP_URL: ${KLONDIKE_SMTP_URL:-}
      KLONDIKE_MAIL_FROM: ${KLONDIKE_MAIL_FROM:-}
      KLONDIKE_METRICS_TOKEN: ${KLONDIKE_METRICS_TOKEN:-}
    volumes: [klondike:/data]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: klondike
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, klondike]
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

networks:
  default:
    ipam:
      config: [{subnet: 172.29.52.0/24, gateway: 172.29.52.1}]

volumes:
  klondike:
  postgres:
