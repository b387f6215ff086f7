#!/usr/bin/env bash
# Remakes demo.gif from wyvern's screenshots of every second field. It needs ImageMagick.
set -euo pipefail
cd "$(dirname "$0")"
wyvern=${WYVERN:-../../build/wyvern}
shots=$(mktemp -d)
trap 'rm -r "$shots"' EXIT

# The ground below the mountains repeats after 64 fields, so it loops without a jump.
for ((field = 1040; field < 1040 + 192; field += 2)); do
    "$wyvern" run --headless --frames $field --screenshot "$shots/$field.png"
done
convert -delay 4 -loop 0 "$shots"/*.png -sample 150% -layers Optimize demo.gif
