#!/usr/bin/env bash
# Chromium for Ace and the browser tests, without its background traffic.
set -euo pipefail

flags=(--disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync)
# Chromium refuses to start its sandbox as root.
if [[ $EUID -eq 0 ]]; then
  flags+=(--no-sandbox)
fi
exec chromium "${flags[@]}" "$@"
