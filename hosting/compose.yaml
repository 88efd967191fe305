# Caddy gets and renews the certificate for DOMAIN. Put DOMAIN, and any token or setting, in a .env file beside this one.
name: homeroom

services:
  homeroom:
    build:
      context: ..
      dockerfile: hosting/Dockerfile
    command: [run, --web]
    env_file: .env
    environment:
      HOMEROOM_WEB__LISTEN: 0.0.0.0:8765
      HOMEROOM_WEB__PUBLIC_URL: https://${DOMAIN:?set DOMAIN in hosting/.env}
      XDG_CACHE_HOME: /tmp/cache
    volumes: [data:/data]
    tmpfs: [/tmp]
    read_only: true
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  https:
    image: caddy:2
    command: [caddy, reverse-proxy, --from, "${DOMAIN}", --to, "homeroom:8765"]
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]
    depends_on: [homeroom]
    restart: unless-stopped

volumes:
  data:
  certificates:
