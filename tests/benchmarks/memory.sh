# shellcheck shell=bash
# The parts of `run` that measure pauses and memory. They use its variables and functions.
# shellcheck disable=SC2154

edges=(growing_buffer sparse_survivors handed_builders futures futures_after_burst agent_sends)

# Usage: compare_pauses [tenfold/]
compare_pauses() {
  local java on_kiln on_jvm
  on_kiln=$("$bin/$package/${1:-scale/}pauses") || return 1
  echo "${1:-}pauses, Kiln: $on_kiln"
  [[ $jvm ]] || return 0
  extra_path=${1:+$bin/$package/$1:} choose_java G1 scale.pauses
  on_jvm=$("${java[@]}") || return 1
  echo "${1:-}pauses, G1:   $on_jvm"
}

# Prints the best time in ms and the peak memory in kB of a command that has no result.
time_edge() {
  "$bin/$package/measure" 1 "$@" 2> "$work/stderr" && echo "$(figure best-ms) $(figure peak-kb)"
}

compare_edges() {
  local edge java on_kiln on_jvm=""
  for edge in "${edges[@]}"; do
    on_kiln=$(time_edge "$bin/$package/scale/edges" "$edge") || return 1
    if [[ $jvm ]]; then
      choose_java G1 scale.edges
      on_jvm=$(time_edge "${java[@]}" "$edge") || return 1
    fi
    print_comparison "$edge" "$on_kiln" "$on_jvm"
  done
}

# As time_jvm, in the smallest heap in which the JVM takes at most 1.25 times as long as it does
# without a cap.
#
# Usage: time_capped_jvm NAME UNCAPPED_MS
time_capped_jvm() {
  local megabytes capped
  for megabytes in 32 64 128 256 512 1024 2048 4096; do
    capped=$(jvm_option=-Xmx${megabytes}m time_jvm "$1" 2> /dev/null) || continue
    if awk -v ms="${capped% *}" -v uncapped="$2" 'BEGIN { exit ms > 1.25 * uncapped }'; then break; fi
  done
  echo "$capped"
}
