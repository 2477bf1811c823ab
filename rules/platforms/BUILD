load("//rules/toolchain:config.bzl", "EXEC_CONSTRAINTS")

package(default_visibility = ["//visibility:public"])

platform(
    name = "linux_x86_64",
    constraint_values = [
        "@platforms//os:linux",
        "@platforms//cpu:x86_64",
    ],
)

platform(
    name = "linux_arm64",
    constraint_values = [
        "@platforms//os:linux",
        "@platforms//cpu:aarch64",
        ":cross_compiled_by_kiln",
    ],
)

constraint_setting(name = "cross_compiler")

constraint_value(
    name = "cross_compiled_by_kiln",
    constraint_setting = ":cross_compiler",
)

# Lets a C++ program that embeds Clojure cross-compile too. No other platform matches it.
toolchain(
    name = "linux_arm64_cc",
    exec_compatible_with = EXEC_CONSTRAINTS,
    target_compatible_with = [
        "@platforms//cpu:aarch64",
        ":cross_compiled_by_kiln",
    ],
    toolchain = "@kiln_llvm//:cc_aarch64",
    toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
)
