# shellcheck shell=bash
# What the checks in this folder share. Each runs Bazel in workspaces of its own, in a scratch folder.

# shellcheck disable=SC2034  # The checks use these variables.
checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp --directory)
started_workspaces=()
# Another Bazel takes its modules from the registry, and so checks against the real ones.
bazel=${KILN_CHECK_BAZEL:-$checkout/bazelw}
arm64=(--platforms=@kiln//rules/platforms:linux_arm64 --run_under=@kiln//tools:emulate_arm64)
# Further options for every build, such as --jobs=1.
read -r -a extra_options <<< "${KILN_CHECK_OPTIONS:-}"

clean_up() {
  local workspace
  for workspace in "${started_workspaces[@]}"; do
    (cd "$workspace" && "$bazel" clean --expunge &> /dev/null) || true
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

# Makes a folder a Git repository of one commit, which is the same each time.
commit_folder() {
  git -C "$1" init --quiet
  git -C "$1" add --all
  GIT_COMMITTER_DATE=2000-01-01T00:00Z git -C "$1" -c user.name=check -c user.email=check@example.invalid \
    commit --quiet --message Snapshot
}

commit_checkout() {
  copy_checkout "$1"
  commit_folder "$1"
}

# Prints the lines of a MODULE.bazel that take a release of the checkout. Checks share the release whose
# lines are in the file that KILN_CHECK_RELEASE names, and the first of them makes it there if need be.
released_kiln() {
  local lines=${KILN_CHECK_RELEASE:-$scratch/release}
  if [[ ! -s $lines ]]; then
    commit_checkout "$scratch/origin"
    "$scratch/origin/tools/release" "${lines%/*}" > "$lines" 2> "$scratch/log" ||
      fail "tools/release: $(tail -n 40 "$scratch/log")"
  fi
  cat "$lines"
}

# Makes a workspace the current folder. Its Bazel server and outputs go when the check ends.
enter() {
  cd "$1" || exit
  started_workspaces+=("$PWD")
}

# Runs a command of Bazel that builds, and shows its log only if it fails.
bazel_quietly() {
  if ! "$bazel" "$1" --color=no --curses=no "${extra_options[@]}" "${@:2}" 2> "$scratch/log"; then
    tail -n 60 "$scratch/log" >&2
    fail "bazel $*"
  fi
}

# Runs a command that must fail with a message that holds the text given.
#
# Usage: expect_refusal WHAT TEXT COMMAND...
expect_refusal() {
  if "${@:3}" &> "$scratch/log"; then fail "$1 was accepted"; fi
  grep --quiet --fixed-strings -- "$2" "$scratch/log" || fail "$1: no '$2' in: $(tail -n 20 "$scratch/log")"
  echo "ok: $1 is refused"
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

# Prints the ELF machine number of a program, by default the quickstart's.
machine() {
  od --address-radix=n --format=u2 --skip-bytes=18 --read-bytes=2 "${1:-bazel-bin/app/app}" | tr -d ' '
}

# Usage: run_quickstart_on_both_targets WHAT
run_quickstart_on_both_targets() {
  expect "$1, x86_64" "Hola, Ada!" "$(bazel_quietly run //app -- es Ada)"
  expect "$1, ELF machine" 62 "$(machine)"
  bazel_quietly test //app:all
  expect "$1, arm64" "Hola, Ada!" "$(bazel_quietly run "${arm64[@]}" //app -- es Ada)"
  expect "$1, ELF machine" 183 "$(machine)"
  bazel_quietly test "${arm64[@]}" //app:all
}

# Prints the compilers of the C++ actions that an aquery selects: `pinned`, or else a path.
#
# Usage: compilers QUERY [OPTION]...
compilers() {
  bazel_quietly aquery "mnemonic('Cpp(Compile|Link)', $1)" "${@:2}" |
    sed -n 's/^  Command Line: (exec \([^ ]*\) .*/\1/p' | sed 's|.*kiln_llvm/bin/.*|pinned|' |
    grep -v '/ar$' | sort --unique
}
