# shellcheck shell=bash
# What the checks in this folder share. Each runs Bazel in workspaces of its own, in a scratch folder.

checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp --directory)
started_workspaces=()
# Further options for every build, such as --jobs=1.
read -r -a extra_options <<< "${KILN_CHECK_OPTIONS:-}"

clean_up() {
  local workspace
  for workspace in "${started_workspaces[@]}"; do
    (cd "$workspace" && "$checkout/bazelw" clean --expunge &> /dev/null) || true
  done
  rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $1" >&2
  exit 1
}

# Usage: expect WHAT EXPECTED ACTUAL
expect() {
  [[ $3 == "$2" ]] || fail "$1: expected '$2', but got '$3'"
  echo "ok: $1: ${3//$'\n'/ }"
}

# Copies the project's files, with changes that are not committed, to a new folder.
copy_checkout() {
  mkdir -p "$1"
  git -C "$checkout" ls-files -z --cached --others --exclude-standard |
    tar --create --directory "$checkout" --null --ignore-failed-read --files-from - |
    tar --extract --directory "$1"
}

# Makes a workspace the current folder. Its Bazel server and outputs go when the check ends.
enter() {
  cd "$1" || exit
  started_workspaces+=("$PWD")
}

# Runs a command of Bazel that builds, and shows its log only if it fails.
bazel_quietly() {
  if ! "$checkout/bazelw" "$1" --color=no --curses=no "${extra_options[@]}" "${@:2}" 2> "$scratch/log"; then
    tail -n 60 "$scratch/log" >&2
    fail "bazel $*"
  fi
}

# Builds, and leaves a record of each action that ran or came from a cache in $scratch/actions, as
# a line of its mnemonic, its target and its runner.
build_and_record() {
  bazel_quietly build --execution_log_json_file="$scratch/actions.json" "$@"
  awk -F '"' '/^  "(mnemonic|runner|targetLabel)":/ { field[$2] = $4 }
              /^}/ { print field["mnemonic"], field["targetLabel"], field["runner"] }' \
    "$scratch/actions.json" > "$scratch/actions"
}

# Prints the clock, then the CPU time of the Bazel server, and of its actions, in seconds.
#
# Usage: clocks SERVER_PID
clocks() {
  awk -v now="$EPOCHREALTIME" -v tick="$(getconf CLK_TCK)" \
    '{ print now, ($14 + $15) / tick, ($16 + $17) / tick }' "/proc/$1/stat"
}

# Copies the sources of examples/quickstart to a new workspace, and enters it.
enter_quickstart() {
  mkdir "$scratch/$1"
  cp -r "$checkout/examples/quickstart/app" "$scratch/$1"
  enter "$scratch/$1"
}
