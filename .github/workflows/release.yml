# A tag such as v0.2.0 publishes the image and the static binaries, for x86-64 and arm64.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { arch: amd64, runner: ubuntu-24.04 }
          - { arch: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Check that the tag is the version, and has notes
        run: deploy/release-notes "$GITHUB_REF_NAME"
      - name: Build the archive, and race on it
        run: |
          archive=$(deploy/make-archive)
          tests/archive "$archive"
          mkdir dist
          cp "$archive" "$archive.sha256" dist
      - name: Build the image, and check it
        env:
          ARCH: ${{ matrix.arch }}
        run: |
          tests/image
          docker build --tag "tilerace:$ARCH" .
          docker save --output "dist/image-$ARCH.tar" "tilerace:$ARCH"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.arch }}
          path: dist

  # Nothing is published until both architectures have passed.
  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Publish the image
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          version=${GITHUB_REF_NAME#v}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          for arch in amd64 arm64; do
            docker load --input "dist/image-$arch.tar"
            docker tag "tilerace:$arch" "$image:$version-$arch"
            docker push "$image:$version-$arch"
          done
          docker buildx imagetools create --tag "$image:$version" --tag "$image:latest" \
            "$image:$version-amd64" "$image:$version-arm64"
          echo "IMAGE=$image:$version" >>"$GITHUB_ENV"
      - name: Publish the binaries
        run: |
          cat dist/*.sha256 >dist/SHA256SUMS
          env -C dist sha256sum --check SHA256SUMS
          { deploy/release-notes "$GITHUB_REF_NAME" && echo "The image is \`$IMAGE\`."; } >notes.md
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file notes.md \
            dist/*.tar.gz dist/SHA256SUMS
