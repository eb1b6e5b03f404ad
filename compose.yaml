# Two servers on one PostgreSQL, at http://127.0.0.1:4000 and :4001. See docs/postgresql.md.
name: worklog-ledger

x-server: &server
  build: .
  init: true
  restart: unless-stopped
  environment:
    WORKLOG_DATABASE_URL: postgresql://worklog@postgres/worklog
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password for the database}
  depends_on:
    postgres:
      condition: service_healthy

services:
  server-1:
    <<: *server
    ports: ["127.0.0.1:4000:4000"]

  server-2:
    <<: *server
    ports: ["127.0.0.1:4001:4000"]

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: worklog
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while the image initialises the database, a temporary server answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=worklog]
      interval: 2s
      retries: 30

volumes:
  postgres:
