# docker compose -f docker/compose.yaml up
# It needs the NVIDIA Container Toolkit. Without a GPU, delete `deploy`, and the CPU mixes instead.
name: lamina
services:
  lamina:
    image: lamina
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    ports:
      # The API has no login, so it is offered to this machine alone.
      - 127.0.0.1:9400:9400
    volumes:
      - ${MEDIA_FOLDER:-../data/media}:/media
      - data:/data
    ulimits:
      # Lets each channel's clock go before its decoders and encoders.
      nice: 30
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu, compute, video, utility]
volumes:
  data:
