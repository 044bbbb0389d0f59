ARG BUILDER=rust:1.95-bookworm
ARG NODE=node:22-bookworm-slim
ARG JUDGE_BASE=debian:bookworm-slim

FROM ${NODE} AS libraries
WORKDIR /build
COPY vendor vendor
COPY web/code/libraries.json web/code/
RUN node vendor/fetch.mjs /code-libraries

FROM ${BUILDER} AS build
WORKDIR /build
COPY . .
# Naming the target keeps the static flag away from build scripts and macros.
RUN target="$(rustc --print host-tuple)" \
    && RUSTFLAGS="-C target-feature=+crt-static" cargo build --release --locked --target "$target" \
    && mkdir -p /out/data \
    && cp "target/$target/release/labyrinth" /out/ \
    && rm -rf target

# docker build --target judge: a judge, with every built-in language but C#.
FROM ${JUDGE_BASE} AS judge
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        bubblewrap ca-certificates default-jdk-headless g++ gcc nodejs python3 python3-numpy rustc-web \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /out/labyrinth /usr/local/bin/labyrinth
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/labyrinth"]
CMD ["judge", "--check"]

# The server is the last stage, so it is the one that is built by default.
FROM scratch
COPY --from=build /out/labyrinth /usr/local/bin/labyrinth
COPY --from=libraries /code-libraries /usr/local/share/labyrinth/code-libraries
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV PATH=/usr/local/bin LABYRINTH_LISTEN=0.0.0.0 LABYRINTH_DATABASE=/data/labyrinth.db
ENV LABYRINTH_CODE_LIBRARIES=/usr/local/share/labyrinth/code-libraries
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s CMD ["/usr/local/bin/labyrinth", "healthcheck"]
ENTRYPOINT ["/usr/local/bin/labyrinth"]
CMD ["serve"]
