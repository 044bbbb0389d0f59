# Two replicas on one PostgreSQL, on ports 8081 and 8082. Any request may go to either.
#   POSTGRES_PASSWORD=letters-and-digits docker compose -f examples/compose.yaml up

x-replica: &replica
  build: ..
  restart: unless-stopped
  environment:
    LABYRINTH_DATABASE: postgres://labyrinth:${POSTGRES_PASSWORD:?set a password}@database/labyrinth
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

volumes:
  games:
