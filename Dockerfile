ARG BUILDER=rust:1.95-bookworm
ARG NODE=node:22-bookworm-slim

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
