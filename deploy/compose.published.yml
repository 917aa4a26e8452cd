# Runs a published image, so that nothing is compiled.
services:
  tilerace:
    build: !reset null
    image: ${IMAGE:?set it to the image that the release names}
