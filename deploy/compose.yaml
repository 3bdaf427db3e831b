# cp regretless.env.example .env, put the token in .env, then:  docker compose up -d --build
name: regretless

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local
    # ports:
    #   - 127.0.0.1:8080:8080  # The webhook, for a reverse proxy on the host.
    #   - 127.0.0.1:9642:9642  # Health and metrics; set REGRETLESS_MONITOR_LISTEN=0.0.0.0:9642.

volumes:
  data:
