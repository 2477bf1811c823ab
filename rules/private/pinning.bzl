"""How Clojure targets, and the C++ below them, get the pinned Clang while other C++ keeps its toolchain.

A registered toolchain would rank by the order of modules, and would serve all C++. So Kiln puts its own in
--extra_toolchains instead, on the edges that leave a Clojure target. Each Clojure target undoes that for
itself, so it is built once, into bazel-bin, however it is reached.
"""

load("@kiln_workspace//:facts.bzl", "REGISTERED_TOOLCHAINS")

visibility("//...")

EXTRA_TOOLCHAINS = "//command_line_option:extra_toolchains"
PINNED = str(Label("//rules/toolchain:all"))

# The last of --extra_toolchains wins, so those that the user registers or passes outrank the pinned one.
# A workspace that registers the pinned toolchain for all its C++ needs no change.
_ADDED = [] if "@kiln//rules/toolchain:all" in REGISTERED_TOOLCHAINS else [PINNED] + REGISTERED_TOOLCHAINS[::-1]

def _pin_impl(settings, _attr):
    toolchains = settings[EXTRA_TOOLCHAINS]
    return {EXTRA_TOOLCHAINS: toolchains if toolchains[:1] == [PINNED] else _ADDED + toolchains}

pin = transition(implementation = _pin_impl, inputs = [EXTRA_TOOLCHAINS], outputs = [EXTRA_TOOLCHAINS])

def _unpin_impl(settings, _attr):
    toolchains = settings[EXTRA_TOOLCHAINS]
    return {EXTRA_TOOLCHAINS: toolchains[len(_ADDED):] if toolchains[:len(_ADDED)] == _ADDED else toolchains}

unpin = transition(implementation = _unpin_impl, inputs = [EXTRA_TOOLCHAINS], outputs = [EXTRA_TOOLCHAINS])
