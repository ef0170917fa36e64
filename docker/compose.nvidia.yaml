# docker compose -f docker/compose.nvidia.yaml up
# It needs the NVIDIA Container Toolkit.
name: lamina
services:
  lamina:
    extends: { file: compose.yaml, service: lamina }
    environment:
      # Fails if the GPU is missing, where auto would fall back to the CPU.
      LAMINA_DEVICE: gpu
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu, compute, video, utility]
volumes:
  data:
