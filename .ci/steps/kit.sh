#!/usr/bin/env bash
# Reads the kit back with other programs: Poppler, Graphviz and Chromium.
set -euo pipefail
cd "$(dirname "$0")/../.."

.ci/install python3 poppler-utils graphviz chromium
cargo build --locked
FNN="${CARGO_TARGET_DIR:-target}/debug/fnn" python3 -B -m unittest discover -s tests/system/kit
