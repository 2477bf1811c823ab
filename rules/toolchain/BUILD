load(":config.bzl", "CPUS", "EXEC_CONSTRAINTS")

# Declared here rather than in @kiln_llvm, so that resolving toolchains does not fetch it.
[toolchain(
    name = "linux_" + cpu,
    exec_compatible_with = EXEC_CONSTRAINTS,
    target_compatible_with = [
        "@platforms//os:linux",
        "@platforms//cpu:" + cpu,
    ],
    toolchain = "@kiln_llvm//:cc_" + cpu,
    toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
) for cpu in CPUS]
