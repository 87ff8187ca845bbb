# Flipsum on PostgreSQL and Redis. Write deploy/.env, which may hold any other settings too:
#     POSTGRES_PASSWORD=<letters and digits>
#     FLIPSUM_URL=http://<this machine's address>:8000
# Then: docker compose -f deploy/compose.yaml up --build
name: flipsum

x-flipsum: &flipsum
  build: ..
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://flipsum:${POSTGRES_PASSWORD:?set it in deploy/.env}@database/flipsum
    REDIS_URL: redis://broker:6379/0
    # A container cannot see the address that tablets use.
    FLIPSUM_URL: ${FLIPSUM_URL:?set it in deploy/.env}
  volumes: ["data:/data"]
  depends_on:
    database: { condition: service_healthy }
    broker: { condition: service_started }

services:
  web:
    <<: *flipsum
    command: serve --host 0.0.0.0 --only web --web-processes 2
    # Behind a proxy on this machine, make it "127.0.0.1:8000:8000".
    ports: ["8000:8000"]
  # Any number of these may run: docker compose up --scale worker=3
  worker:
    <<: *flipsum
    command: serve --only worker
  jobs:
    <<: *flipsum
    command: serve --only long-worker --only beat

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: flipsum
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U flipsum
      interval: 2s
      retries: 30
  # Nothing in Redis needs keeping: the sweeps make up for any job that is lost.
  broker:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  data:
  database:
