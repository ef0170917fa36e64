# RENDER_GID=$(stat -c %g /dev/dri/renderD128) docker compose -f docker/compose.intel-amd.yaml up
name: lamina
services:
  lamina:
    extends: { file: compose.yaml, service: lamina }
    image: lamina:intel-amd
    build:
      args:
        GPU_DRIVERS: ${GPU_DRIVERS:-intel amd}
    environment:
      # Fails if the GPU is missing, where auto would fall back to the CPU.
      LAMINA_DEVICE: gpu
    devices:
      - /dev/dri:/dev/dri
    group_add:
      - ${RENDER_GID:?set it to the number of the group that owns /dev/dri/renderD128}
volumes:
  data:
