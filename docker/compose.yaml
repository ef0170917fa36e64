# Mixes on the CPU: docker compose -f docker/compose.yaml up
# The files for GPUs beside it extend this one. The first start prints an admin token, once.
name: lamina
services:
  lamina:
    image: lamina
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    ports:
      # Without TLS a token travels in the clear, so other machines are let in only on request.
      - ${PUBLISH_ON:-127.0.0.1}:9400:9400
      # WebRTC.
      - ${PUBLISH_ON:-127.0.0.1}:9400:9400/udp
    volumes:
      - ${MEDIA_FOLDER:-../data/media}:/media
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      # Lets each channel's clock go before its decoders and encoders.
      nice: 30
volumes:
  data:
