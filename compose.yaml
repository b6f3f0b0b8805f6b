services:
  bot:
    build: .
    env_file: .env
    environment:
      # Wins over .env, so that the database is always on the volume.
      EUCHRE_DATABASE: /data/euchre.db
    volumes:
      - data:/data
    # After a wrong token or setting it waits, or Docker would restart it for ever.
    command: [run, --stay]
    restart: unless-stopped
    stop_grace_period: 20s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
