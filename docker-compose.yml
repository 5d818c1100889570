# Tenday with PostgreSQL. Settings go in a file named .env beside this one: see docs/hosting.md.
services:
  tenday:
    build: .
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://tenday@database:5432/tenday
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a database password and put it in .env}
      TENDAY_URL: ${TENDAY_URL:-}
      TENDAY_PROXY: ${TENDAY_PROXY:-}
    ports:
      - ${TENDAY_PUBLISH:-127.0.0.1:8000}:8000
    volumes:
      - tenday:/data

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_DB: tenday
      POSTGRES_USER: tenday
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a database password and put it in .env}
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=tenday"]
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  database:
  tenday:
