#!/bin/bash
# The `deps` of each layer of the runtime must be exactly the layers whose headers or symbols it
# uses. Bazel rejects a circle of `deps`, so there is then none among the files either.
#
# Usage: layers_test.sh READELF FACTS, where layers.bzl has written FACTS.
set -euo pipefail

# Prints lines of the forms `has LAYER NAME`, `uses LAYER NAME` and `dep LAYER OTHER`.
list_names() {
  local kind layer path
  while read -r kind layer path; do
    case $kind in
      dep) echo "dep $layer $path" ;;
      source)
        echo "has $layer $path"
        sed --quiet "s|^#include \"\(.*\)\".*|uses $layer \1|p" "$path"
        ;;
      archive)
        "$1" --symbols --wide "$path" | awk -v layer="$layer" '
          $7 == "UND" && $8 != "" { print "uses", layer, $8 }
          $7 != "UND" && $5 == "GLOBAL" { print "has", layer, $8 }'
        ;;
    esac
  done < "$2"
}

list_names "$@" | awk '
  $1 == "dep" { declared[$2, $3] }
  $1 == "has" { home[$3] = $2 }
  $1 == "uses" { uses[$2, $3] }
  function fail(message) { print message; status = 1 }
  END {
    for (use in uses) {
      split(use, part, SUBSEP)
      if (!(part[2] in home) || home[part[2]] == part[1]) continue
      other = home[part[2]]
      needed[part[1], other]
      if (!((part[1], other) in declared)) {
        fail("//" part[1] " uses " part[2] ", but does not depend on //" other)
      }
    }
    for (dep in declared) {
      ++count
      split(dep, part, SUBSEP)
      if (!(dep in needed)) fail("//" part[1] " depends on //" part[2] ", but uses nothing of it")
    }
    if (count == 0) fail("Found no layers")
    exit status
  }'
