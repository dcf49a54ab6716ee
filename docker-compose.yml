# `docker compose up` serves Heartkeep on http://127.0.0.1:8080. See docs/operations.md.
# `make stack` and the stack tests start each service from its command and environment here.
name: heartkeep

x-environment: &environment
  HEARTKEEP_HOST: 0.0.0.0
  HEARTKEEP_PORT: "8080"
  HEARTKEEP_DATA_DIR: /var/lib/heartkeep
  SERVICE_SECRET_FILE: /var/lib/heartkeep-secret/secret
  HEARTKEEP_LOCAL_MODEL_URL: http://model:8080
  # Every setting can come from .env. These can also come from the shell.
  HEARTKEEP_MODEL:
  HEARTKEEP_LOCAL_MODEL:
  HEARTKEEP_API_BASE:
  HEARTKEEP_API_KEY:
  HEARTKEEP_API_KEY_PREVIOUS:
  HEARTKEEP_SERVICE_SECRET:
  HEARTKEEP_COUNTRY:
  HEARTKEEP_RATE_LIMIT:
  HEARTKEEP_RETENTION_DAYS:
  HEARTKEEP_WEBHOOK_URL:
  HEARTKEEP_WEBHOOK_SECRET:
  HEARTKEEP_WEBHOOK_EVENTS:
  ANTHROPIC_API_KEY:
  GEMINI_API_KEY:
  OPENAI_API_KEY:

x-confined: &confined
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-probe: &probe
  interval: 5s
  timeout: 5s
  retries: 5
  start_period: 5m # the first start downloads the encoder

x-service: &service
  <<: *confined
  init: true
  stop_grace_period: 40s
  env_file: [{ path: .env, required: false }]
  environment: *environment
  extra_hosts: ["host.docker.internal:host-gateway"]
  volumes: ["secret:/var/lib/heartkeep-secret"]
  healthcheck:
    <<: *probe
    test:
      - CMD
      - python
      - -c
      - |
        import http.client, os
        service = http.client.HTTPConnection("127.0.0.1", int(os.environ["HEARTKEEP_PORT"]))
        service.request("GET", "/readyz")
        raise SystemExit(service.getresponse().status != 200)

services:
  proxy:
    <<: *confined
    image: nginxinc/nginx-unprivileged:1.28.0-alpine
    ports: ["127.0.0.1:${HEARTKEEP_PORT:-8080}:8080"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    healthcheck:
      <<: *probe
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]

  gateway:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile, args: { SERVICE: gateway } }
    command: [python, -m, heartkeep_gateway]
    environment:
      <<: *environment
      HEARTKEEP_PERCEPTION_URL: http://proxy:8081
      HEARTKEEP_MEMORY_URL: http://proxy:8082
      HEARTKEEP_PLANNER_URL: http://proxy:8083
      HEARTKEEP_RESPONDER_URL: http://proxy:8084
      HEARTKEEP_REDIS_URL: ${HEARTKEEP_REDIS_URL:-redis://redis:6379/0}
    networks: [default, events]
    # Started, not healthy: the gateway can answer a crisis while any other service is down.
    depends_on:
      proxy: { condition: service_started }
      perception: { condition: service_started }
      memory: { condition: service_started }
      planner: { condition: service_started }
      responder: { condition: service_started }
      redis: { condition: service_healthy }

  perception:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile, args: { SERVICE: perception } }
    command: [python, -m, heartkeep_perception]
    volumes: ["secret:/var/lib/heartkeep-secret", "encoder:/var/cache/heartkeep"]

  memory:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile, args: { SERVICE: memory } }
    command: [python, -m, heartkeep_memory]
    environment:
      <<: *environment
      HEARTKEEP_DATABASE_URL: ${HEARTKEEP_DATABASE_URL:-postgresql://heartkeep@postgres:5432/heartkeep?passfile=/var/lib/heartkeep-password/pgpass}
      HEARTKEEP_REDIS_URL: ${HEARTKEEP_REDIS_URL:-redis://redis:6379/0}
      HEARTKEEP_QDRANT_URL: ${HEARTKEEP_QDRANT_URL:-http://qdrant:6333}
    volumes:
      - secret:/var/lib/heartkeep-secret
      - password:/var/lib/heartkeep-password:ro
      - encoder:/var/cache/heartkeep
    networks: [default, events, records]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
      qdrant: { condition: service_healthy }

  planner:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile, args: { SERVICE: planner } }
    command: [python, -m, heartkeep_planner]

  responder:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile, args: { SERVICE: responder } }
    command: [python, -m, heartkeep_responder]

  # HEARTKEEP_MODEL=local docker compose --profile local up
  model:
    <<: *service
    profiles: [local]
    build: { context: ., dockerfile: deploy/Dockerfile, args: { SERVICE: local } }
    command: [python, -m, heartkeep.runtime.local_model]
    volumes: ["secret:/var/lib/heartkeep-secret", "model:/var/cache/heartkeep"]

  postgres:
    image: postgres:17.6-alpine
    restart: unless-stopped
    entrypoint: [sh, /heartkeep/postgres.sh, start, docker-entrypoint.sh]
    # The detail of an error can quote the failing row.
    command: [postgres, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: heartkeep
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
      OWN_DATABASE_URL: ${HEARTKEEP_DATABASE_URL:+yes}
      PASSWORD_FOLDER: /var/lib/heartkeep-password
      PASSWORD_READER: "10001"
    volumes:
      - postgres:/var/lib/postgresql/data
      - password:/var/lib/heartkeep-password
      - ./deploy/postgres.sh:/heartkeep/postgres.sh:ro
    networks: [records]
    healthcheck:
      <<: *probe
      test: [CMD, sh, /heartkeep/postgres.sh, check]

  redis:
    image: redis:7.4.6-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --save, ""]
    volumes: ["redis:/data"]
    networks: [events]
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]

  qdrant:
    image: qdrant/qdrant:v1.20.2
    restart: unless-stopped
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes: ["qdrant:/qdrant/storage"]
    networks: [records]
    healthcheck:
      <<: *probe
      # The image has no HTTP client.
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/6333"]

networks:
  events: { internal: true }
  records: { internal: true }

volumes:
  encoder:
  model:
  password:
  postgres:
  qdrant:
  redis:
  secret:
