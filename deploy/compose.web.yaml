# Adds the web pages, behind HTTPS. Put REGRETLESS_PUBLIC_URL and REGRETLESS_WEB_KEY in .env, then:
#   docker compose -f compose.yaml -f compose.web.yaml up -d --build
services:
  bot:
    environment:
      REGRETLESS_WEB_LISTEN: 0.0.0.0:8000

  caddy:
    image: caddy:2
    environment:
      REGRETLESS_PUBLIC_URL: ${REGRETLESS_PUBLIC_URL:?set it in .env, such as https://vote.example.org}
      PAGES: bot:8000
      WEBHOOK: bot:8080
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped
    cap_drop:
      - ALL
    cap_add:
      - NET_BIND_SERVICE
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  certificates:
