# The command line, with the libraries that DarkflameServer's programs need. See docs/replay.md.
# Build from the top of the repository: docker build -f cmd/brickshark/Dockerfile -t brickshark .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=development
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /brickshark ./cmd/brickshark

# DarkflameServer's own image is based on Debian 12 too.
FROM debian:12-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends libcurl4 libssl3 libstdc++6 zlib1g \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 replay \
    && install -d -o replay /captures
COPY --from=build /brickshark /usr/local/bin/
# The server's libmariadbcpp.so is mounted with it.
ENV LD_LIBRARY_PATH=/server
USER 10001
WORKDIR /captures
ENTRYPOINT ["brickshark"]
