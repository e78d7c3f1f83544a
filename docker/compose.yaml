# The bot, with SQLite on a volume. For the postgres profile, see .env.example.
name: taxipot

services:
  bot:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    env_file: ../.env
    environment:
      TAXIPOT_DATA_DIR: /data
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # Rotates by itself.

  postgres:
    image: postgres:15
    profiles: [postgres]
    environment:
      POSTGRES_USER: taxipot
      # Left empty, the image refuses to make a database.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, taxipot]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging:
      driver: local

volumes:
  data:
  postgres:
