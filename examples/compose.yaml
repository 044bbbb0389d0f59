# Two replicas on one PostgreSQL, on ports 8081 and 8082. Any request may go to either.
#   POSTGRES_PASSWORD=letters-and-digits docker compose -f examples/compose.yaml up
# For code contests, also set LABYRINTH_ADMIN_KEY and LABYRINTH_JUDGE_KEY, and start the judge too:
#   docker compose -f examples/compose.yaml --profile judge up

x-replica: &replica
  build: ..
  restart: unless-stopped
  environment:
    LABYRINTH_DATABASE: postgres://labyrinth:${POSTGRES_PASSWORD:?set a password}@database/labyrinth
    LABYRINTH_ADMIN_KEY:
    LABYRINTH_JUDGE_KEY:
  networks:
    default:
    judging:
      aliases: [replicas]
  depends_on:
    database:
      condition: service_healthy

services:
  first:
    <<: *replica
    ports: ["8081:8080"]
  second:
    <<: *replica
    ports: ["8082:8080"]
  judge:
    profiles: [judge]
    build:
      context: ..
      target: judge
    restart: unless-stopped
    command: [judge, --server, "http://replicas:8080", --jobs, "2"]
    environment:
      LABYRINTH_JUDGE_KEY:
    # The database is not on this network.
    networks: [judging]
    # Bubblewrap must create namespaces and mount /proc. It needs no capability for that.
    security_opt:
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
      - no-new-privileges=true
    cap_drop: [ALL]
    read_only: true
    mem_limit: 4g
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: labyrinth
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set a password}
    volumes: ["games:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "labyrinth"]
      interval: 2s
      retries: 30

networks:
  judging:

volumes:
  games:
