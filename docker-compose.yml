# Copy .env.example to .env first. docs/running.md has the rest.
name: reviewbench

x-application: &application
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://reviewbench@db/reviewbench
    # Apart from the URL, so that it may hold any character.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?copy .env.example to .env and choose a password}
    REDIS_URL: redis://redis:6379/0
    REVIEWBENCH_URL: ${REVIEWBENCH_URL:-http://localhost:${REVIEWBENCH_PORT:-8000}}
    REVIEWBENCH_SERVICES: "${REVIEWBENCH_SERVICES:-}"
    REVIEWBENCH_LOG: ${REVIEWBENCH_LOG:-info}
  volumes:
    - home:/data
  depends_on:
    db:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *application
    command: ["reviewbench", "serve", "--host", "0.0.0.0", "--port", "${REVIEWBENCH_PORT:-8000}"]
    ports:
      - "${REVIEWBENCH_BIND:-127.0.0.1}:${REVIEWBENCH_PORT:-8000}:${REVIEWBENCH_PORT:-8000}"
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:${REVIEWBENCH_PORT:-8000}/healthz")
      interval: 10s
      timeout: 5s
      start_period: 60s

  worker:
    <<: *application
    command: ["reviewbench", "worker"]
    healthcheck:
      test: ["CMD-SHELL", 'celery --broker "$$REDIS_URL" inspect ping --timeout 2 --destination "celery@$$(hostname)"']
      interval: 30s
      timeout: 15s
      start_period: 60s

  db:
    image: postgres:15
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_DB: reviewbench
      POSTGRES_USER: reviewbench
      POSTGRES_PASSWORD: *password
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because at its first start the image runs a temporary server on the socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "reviewbench"]
      interval: 5s
      timeout: 5s
      start_period: 60s

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--appendonly", "yes"]
    volumes:
      - redis:/data
    healthcheck:
      test: ["CMD", "redis-cli", "-e", "ping"]
      interval: 5s
      timeout: 5s

volumes:
  home:
  db:
  redis:
