# From the top of the project: docker build -f deploy/Dockerfile -t ringmaster:0.2.0 .
FROM debian:12-slim AS build
WORKDIR /src
COPY deploy/debian/control deploy/debian/control
RUN apt-get update \
    && apt-get build-dep -y --no-install-recommends ./deploy \
    && rm -rf /var/lib/apt/lists/*
COPY . .
RUN DEB_BUILD_OPTIONS=noautodbgsym deploy/build-deb /packages \
    && rm /packages/libringmaster-dev_*.deb

FROM debian:12-slim
COPY --from=build /packages /packages
# The user comes first, so that it has a number that a manifest can name.
RUN groupadd --gid 7450 ringmaster \
    && useradd --no-log-init --uid 7450 --gid 7450 --home-dir /var/lib/ringmaster ringmaster \
    && install -d -o ringmaster -g ringmaster /var/lib/ringmaster \
    && apt-get update \
    && apt-get install -y --no-install-recommends systemd-standalone-sysusers /packages/*.deb \
    && rm -rf /packages /var/lib/apt/lists/*
USER 7450:7450
WORKDIR /var/lib/ringmaster
VOLUME /var/lib/ringmaster
EXPOSE 7450 7451
# Starting until the store is open, which a migration may delay. The image has no curl.
HEALTHCHECK --interval=5s --timeout=3s --start-period=1h CMD ["bash", "-c", \
    "exec 3<>/dev/tcp/127.0.0.1/7451 && printf 'GET /readyz HTTP/1.0\\r\\n\\r\\n' >&3 && grep -qx ready <&3"]
# On these addresses it refuses to start without a secret.
ENTRYPOINT ["ringmasterd", "--listen", "0.0.0.0:7450", "--console", "0.0.0.0:7451"]
