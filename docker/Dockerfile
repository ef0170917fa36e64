# From the project's root: docker build -f docker/Dockerfile -t lamina .

FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY scripts/install-packages scripts/
RUN scripts/install-packages build
COPY . .
RUN cargo build --release --locked && strip target/release/lamina

FROM debian:bookworm-slim
# PoCL mixes on the CPU when no GPU is passed in.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl ocl-icd-libopencl1 pocl-opencl-icd \
        libavcodec59 libavfilter8 libavformat59 libavutil57 libswresample4 libswscale6 \
    && rm -rf /var/lib/apt/lists/* \
    # The NVIDIA Container Toolkit mounts the driver, but not always the file that points to it.
    && echo libnvidia-opencl.so.1 > /etc/OpenCL/vendors/nvidia.icd \
    && useradd --uid 1000 --home-dir /data --no-create-home lamina \
    && install -d -o lamina -g lamina /data /media
COPY --from=build /src/target/release/lamina /usr/local/bin/

ENV NVIDIA_VISIBLE_DEVICES=all \
    NVIDIA_DRIVER_CAPABILITIES=compute,video,utility \
    HOME=/data \
    LAMINA_LISTEN=0.0.0.0:9400 \
    LAMINA_DATA=/data \
    LAMINA_MEDIA=/media
USER 1000:1000
VOLUME /data
EXPOSE 9400
HEALTHCHECK --interval=10s --timeout=3s --start-period=60s \
    CMD curl -fsS --noproxy '*' "http://127.0.0.1:${LAMINA_LISTEN##*:}/readyz"
ENTRYPOINT ["lamina"]
CMD ["serve"]
