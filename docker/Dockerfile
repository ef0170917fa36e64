# From the project's root: docker build -f docker/Dockerfile -t lamina .

FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY scripts/install-packages scripts/
RUN scripts/install-packages build
COPY . .
RUN cargo build --release --locked && strip target/release/lamina

FROM debian:bookworm-slim
# Any of intel and amd, which are left out for their size. NVIDIA's driver is mounted from the host.
ARG GPU_DRIVERS=""
# Anything but empty adds Chromium, for html sources.
ARG WITH_HTML=""
COPY docker/install-runtime /tmp/
RUN /tmp/install-runtime $GPU_DRIVERS ${WITH_HTML:+html} \
    && rm /tmp/install-runtime \
    && useradd --uid 1000 --home-dir /data --no-create-home lamina \
    && install -d -o lamina -g lamina /data /media
COPY docker/health-check /usr/local/bin/lamina-health-check
COPY --from=build /src/target/release/lamina /usr/local/bin/

# OpenCL drivers keep their caches under HOME, so the root can be read-only.
ENV NVIDIA_VISIBLE_DEVICES=all \
    NVIDIA_DRIVER_CAPABILITIES=compute,video,utility \
    RUSTICL_ENABLE=radeonsi \
    HOME=/data \
    LAMINA_LISTEN=0.0.0.0:9400 \
    LAMINA_MAKE_TOKEN=true \
    LAMINA_DATA=/data \
    LAMINA_MEDIA=/media
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 9400 9400/udp
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["lamina-health-check"]
ENTRYPOINT ["lamina"]
CMD ["serve"]
