#!/usr/bin/env bash
# Installs the package outside the checkout, from `npm pack` and from a git URL (so as last committed), and uses it.
# Usage: bash scripts/check-package.sh [folder of Moving AI maps that holds brc202d.map]
set -euo pipefail
maps=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
checkout=$PWD
tools=$checkout/node_modules/.bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Fails unless standard input holds some text.
expect() {
  local output
  output=$(cat)
  [[ $output == *"$1"* ]] || { echo "Expected '$1' in: ${output:0:400}" >&2; return 1; }
}

use_in_browser() {
  "$tools/tsc"
  "$tools/vite" build --base ./ --logLevel warn
  chromium --headless --no-sandbox --allow-file-access-from-files --user-data-dir="$scratch/chromium" \
    --virtual-time-budget=10000 --dump-dom "file://$PWD/dist/index.html" 2>/dev/null |
    expect 'cost 4, seen false, drawn true'
}

use_as_command() {
  local tilewise=node_modules/.bin/tilewise
  $tilewise path node_modules/tilewise/assets/mountain.txt camp summit --json | expect '"found":true'
  if [[ $maps ]]; then
    $tilewise path "$maps/brc202d.map" 38,65 259,395 --diagonals clear --json | expect '"cost":1006.7'
  fi
}

install_and_use() (
  cd "$(mktemp -d -p "$scratch")"
  cp "$checkout"/test/package/* .
  npm install --no-audit --no-fund "$1"
  node by-import.js
  node by-require.cjs
  use_in_browser
  use_as_command
  echo "Works by import, by require, in a Vite build and as a command: $1"
)

npm pack --silent --pack-destination "$scratch"
tarball=$(echo "$scratch"/*.tgz)
"$tools/publint" --strict "$tarball"
"$tools/attw" --profile esm-only "$tarball"
install_and_use "$tarball"
install_and_use "git+file://$checkout"
