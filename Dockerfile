# Any image with Rust and a C compiler will do, if its glibc is 2.36 or later: from that version a
# static binary looks up host names without loading a library, and reads packed relocations.
ARG BUILDER=rust:1.95-slim-bookworm

FROM ${BUILDER} AS build
WORKDIR /src
COPY . .
# The caches keep the dependencies built. Cargo judges freshness by time, and a copied file may be
# older than the cache, so our own sources are touched.
# Naming the target keeps the static flag away from build scripts and macros, which cannot take it.
# One code unit and packed relocations each make the binary smaller.
RUN --mount=type=cache,target=/usr/local/cargo/registry,sharing=locked \
    --mount=type=cache,id=tilerace-target,target=/target,sharing=locked \
    find . -type f -exec touch {} + \
    && host=$(rustc --print host-tuple) \
    && RUSTFLAGS="-C target-feature=+crt-static -C link-arg=-Wl,-z,pack-relative-relocs" \
       CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1 \
       cargo build --release --locked --package tilerace --target "$host" --target-dir /target \
    && mkdir -p /out/data \
    && cp "/target/$host/release/tilerace" /out/ \
    && deploy/list-licences >/out/LICENCES.txt

FROM scratch
COPY --from=build /out/tilerace /usr/local/bin/tilerace
COPY --from=build /out/LICENCES.txt /
# A new named volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
WORKDIR /data
ENV PATH=/usr/local/bin TILERACE_LISTEN=0.0.0.0:8080 TILERACE_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["tilerace", "healthcheck"]
ENTRYPOINT ["tilerace"]
CMD ["serve"]
