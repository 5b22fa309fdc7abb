# docker compose --file docker/compose.yaml up --build; docs/operating.md has the rest.
name: spatial-arena

x-arena: &arena
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://arena@postgres/arena
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it to a long random string}
    CELERY_BROKER_URL: redis://redis
    ARENA_SECRET_KEY: ${ARENA_SECRET_KEY:?set it to a long random string}
    ARENA_ALLOWED_HOSTS:
    ARENA_CSRF_ORIGINS:
    ARENA_HTTPS_PROXY:
    ARENA_EMAIL_HOST:
    ARENA_EMAIL_PORT:
    ARENA_EMAIL_USER:
    ARENA_EMAIL_PASSWORD:
    ARENA_EMAIL_TLS:
    ARENA_EMAIL_FROM:
  volumes:
    - data:/data
  depends_on:
    setup:
      condition: service_completed_successfully

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first, temporary server answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, arena]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # Jobs are rows in PostgreSQL, so the broker need keep nothing.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

  # Migrates and loads the practice edition, then ends.
  setup:
    <<: *arena
    command: [arena, practice]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  web:
    <<: *arena
    ports:
      - ${ARENA_PUBLISH:-127.0.0.1:8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://localhost:8000/healthz')"]
      interval: 10s

  worker:
    <<: *arena
    command: [celery, --app, benchmark_site, worker, --without-mingle, --without-gossip, --without-heartbeat]
    stop_grace_period: 30s

  sweeper:
    <<: *arena
    command: [arena, sweep]

volumes:
  data:
  postgres:
