"""The compiler and linker flags of Kiln's own C++ and of the C++ that it generates.

They are here, and not in a .bazelrc or the toolchain, so that they hold in any workspace and with
any GCC or Clang.
"""

visibility("//...")

# What a Clojure program's meaning depends on, in the runtime and in generated code alike.
_SEMANTIC_COPTS = [
    "-std=c++20",
    "-ffp-contract=off",  # A fused multiply-add rounds differently from the JVM.
    "-fno-optimize-sibling-calls",  # Endless recursion must throw StackOverflowError.
    "-fno-finite-loops",  # An endless loop must not be deleted.
    "-fno-strict-aliasing",
]

# Executables are static and not position-independent, which makes globals and thread-locals cheap.
_LAYOUT_COPTS = [
    "-fno-pie",
    "-ftls-model=local-exec",
    "-fno-math-errno",  # Nothing reads errno after a square root, so it is one instruction.
    "-ffunction-sections",
    "-fdata-sections",
]

WARNING_COPTS = [
    "-Wall",
    "-Wextra",
    "-Wno-missing-field-initializers",  # Tables use designated initialisers.
] + ([] if Label(":flags.bzl").workspace_name else ["-Werror"])  # A user's compiler may warn of more.

# For hand-written code, which adds its own optimisation level.
COPTS = _SEMANTIC_COPTS + _LAYOUT_COPTS + WARNING_COPTS

# Optimised in every compilation mode: clearing the head of a lazy sequence does not work at -O0.
GENERATED_COPTS = _SEMANTIC_COPTS + _LAYOUT_COPTS + ["-O2", "-w"]

LINKOPTS = [
    "-pthread",
    "-Wl,--gc-sections",
] + select({
    Label("//rules/private:sanitized"): [],
    "//conditions:default": [
        "-static",
        # runtime/core/frame_registration.cc explains these.
        "-Wl,--eh-frame-hdr",
        "-Wl,--wrap=__register_frame_info",
        "-Wl,--wrap=__deregister_frame_info",
    ],
})
