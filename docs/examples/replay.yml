# Replays captures against each pull request of a DarkflameServer fork. Save it as .github/workflows/replay.yml.
# docs/guides/test-a-server-change.md, in Brickshark, lists what it needs.
name: Replay

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  replay:
    # A pull request from another fork gets no secrets.
    if: github.event_name != 'pull_request' || github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: recursive

      # Put your fork's own build steps here. They must leave MasterServer and the other programs in build/.

      - name: Get Brickshark
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.BRICKSHARK_REPOSITORY }}
          path: brickshark
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: brickshark/go.mod
          cache-dependency-path: brickshark/go.sum
      - name: Build Brickshark
        run: go build -C brickshark -o "$RUNNER_TEMP/brickshark" ./cmd/brickshark

      # The game's files and the captures are not yours to publish, so they come from a private repository.
      - name: Get the client, the captures and their baselines
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.REPLAY_DATA_REPOSITORY }}
          token: ${{ secrets.REPLAY_DATA_TOKEN }}
          path: replay-data
          lfs: true
          persist-credentials: false

      - name: Replay
        run: |
          mkdir -p reports
          "$RUNNER_TEMP/brickshark" replay replay-data/captures/*.bundle \
            --server-dir build --client replay-data/client \
            --baseline replay-data/baselines --accept replay-data/accepted.txt \
            --fail-on-diff --patience 2 \
            --html reports/replay.html --junit reports/replay.xml --causes reports/causes.json

      # Reports quote names and chat from the captures, as the log does.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: replay-reports
          path: reports
