# Fixproof on one host. Run ./prepare first: it builds the images, and writes .env and settings.env.
name: fixproof

x-common: &common
  # Whoever holds the name fixproof on a public registry is not to supply these images.
  pull_policy: never
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  read_only: true
  logging:
    driver: local

x-database-access: &database-access
  FIXPROOF_DATABASE_URL: postgres://database:5432/fixproof
  FIXPROOF_DATABASE_USER: fixproof
  FIXPROOF_DATABASE_PASSWORD: ${FIXPROOF_DATABASE_PASSWORD:?run ./prepare}

x-settings: &settings
  <<: *database-access
  FIXPROOF_MASTER_KEY: ${FIXPROOF_MASTER_KEY:?run ./prepare}

x-service: &service
  <<: *common
  image: fixproof/service
  env_file: settings.env
  # The heap follows it. Cells are containers of their own, and don't count.
  mem_limit: ${FIXPROOF_MEMORY:-1g}
  networks: [default, database]
  depends_on:
    migrate:
      condition: service_completed_successfully
  healthcheck:
    test: [CMD, curl, --silent, --fail, --noproxy, "*", "http://127.0.0.1:8080/actuator/health/readiness"]
    interval: 5s
    start_period: 3m
  # Longer than FIXPROOF_SHUTDOWN_GRACE, in which running proofs may end.
  stop_grace_period: 45s

services:
  database:
    <<: *common
    image: fixproof/postgres
    environment:
      POSTGRES_DB: fixproof
      POSTGRES_PASSWORD: ${FIXPROOF_DATABASE_OWNER_PASSWORD:?run ./prepare}
    networks: [database]
    volumes:
      - database:/var/lib/postgresql/data
      - /run/postgresql
    tmpfs: [/tmp]
    shm_size: 256m
    healthcheck:
      # Over TCP, since the server that makes the cluster answers on its socket too.
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1]
      interval: 3s
      start_period: 2m
    stop_grace_period: 1m

  # The only part of Fixproof that has the owner's password.
  migrate:
    <<: *common
    image: fixproof/service
    restart: "no"
    environment:
      <<: *database-access
      FIXPROOF_ROLE: migrate
      FIXPROOF_DATABASE_OWNER_USER: postgres
      FIXPROOF_DATABASE_OWNER_PASSWORD: ${FIXPROOF_DATABASE_OWNER_PASSWORD:?run ./prepare}
    networks: [database]
    tmpfs: [/tmp]
    depends_on:
      database:
        condition: service_healthy

  # Takes requests, and has no access to the engine.
  web:
    <<: *service
    environment:
      <<: *settings
      FIXPROOF_ROLE: web
      FIXPROOF_OPERATOR_TOKEN: ${FIXPROOF_OPERATOR_TOKEN:?run ./prepare}
    ports:
      - 127.0.0.1:${FIXPROOF_PORT:-8080}:8080
    # On disk, since an upload is unpacked there.
    volumes: [/tmp]

  # Starts cells through the engine's socket, which is as good as root on this host. It publishes no port.
  worker:
    <<: *service
    environment:
      <<: *settings
      FIXPROOF_ROLE: worker
      FIXPROOF_ADDRESS: 127.0.0.1
    group_add:
      - ${FIXPROOF_ENGINE_GROUP:?run ./prepare}
    volumes:
      - /tmp
      - installs:/var/cache/fixproof
      - ${FIXPROOF_ENGINE_SOCKET:?run ./prepare}:/var/run/docker.sock

networks:
  database:
    internal: true

volumes:
  database:
  installs:
