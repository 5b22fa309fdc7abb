# docker compose --file docker/compose.yaml up --build; docs/operating.md has the rest.
name: spatial-arena

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # rotates, unlike the default

x-arena: &arena
  <<: *service
  image: spatial-arena
  pull_policy: never # `setup` builds it
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgres://arena@postgres/arena
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it to a long random string}
    CELERY_BROKER_URL: redis://redis
    ARENA_SECRET_KEY: ${ARENA_SECRET_KEY:?set it to 50 random characters or more}
    ARENA_ALLOWED_HOSTS: &domain ${ARENA_DOMAIN:?set it to the site's host name}
    ARENA_METRICS_TOKEN:
    ARENA_HSTS_SECONDS:
    ARENA_LOG_LEVEL:
    ARENA_RATE_UPLOAD:
    ARENA_RATE_DRY_RUN:
    ARENA_RATE_PLAY:
    ARENA_RATE_SIMULATION:
    ARENA_RATE_SIGN_IN:
    ARENA_RATE_ADDRESS_FACTOR:
    ARENA_EMAIL_HOST:
    ARENA_EMAIL_PORT:
    ARENA_EMAIL_USER:
    ARENA_EMAIL_PASSWORD:
    ARENA_EMAIL_TLS:
    ARENA_EMAIL_FROM:
    WEB_CONCURRENCY:
  depends_on:
    setup:
      condition: service_completed_successfully

x-web: &web
  <<: *arena
  volumes:
    - data:/data
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://localhost:8000/healthz')"]
    interval: 10s

services:
  postgres:
    <<: *service
    image: postgres:17
    # The keepalives free the locks of a worker whose machine has vanished, in 25 s and not two hours.
    command:
      - --max_connections=300
      - --jit=off
      - --tcp_keepalives_idle=10
      - --tcp_keepalives_interval=5
      - --tcp_keepalives_count=3
    shm_size: 256mb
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
    <<: *service
    image: redis:7
    # Jobs are rows in PostgreSQL, so the broker need keep nothing.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

  # Migrates and loads the practice edition, then ends.
  setup:
    <<: *arena
    build:
      context: ..
      dockerfile: docker/Dockerfile
    pull_policy: build
    command: [arena, practice]
    restart: "no"
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  web: *web

  # The same site again. The proxy sends it the uploads, so that reading one never holds a player up.
  uploads: *web

  worker:
    <<: *arena
    command:
      - celery
      - --app=benchmark_site
      - --skip-checks
      - --quiet
      - worker
      - --concurrency=2
      - --without-mingle
      - --without-gossip
      - --without-heartbeat
    stop_grace_period: 30s
    deploy:
      replicas: ${ARENA_WORKERS:-1}

  # Puts levels to models, for hosted runs. It alone gets the endpoints' keys.
  asker:
    <<: *arena
    command:
      - celery
      - --app=benchmark_site
      - --skip-checks
      - --quiet
      - worker
      - --pool=solo
      - --without-mingle
      - --without-gossip
      - --without-heartbeat
      - --queues=hosted
    env_file:
      - path: keys.env
        required: false
    volumes:
      - data:/data # the levels' pictures

  sweeper:
    <<: *arena
    command: [arena, sweep]

  proxy:
    <<: *service
    image: caddy:2
    environment:
      ARENA_DOMAIN: *domain
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [web, uploads]

volumes:
  certificates:
  data:
  postgres:
