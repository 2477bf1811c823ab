load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//rules/private:flags.bzl", "WARNING_COPTS")
load("//rules/private:optimized.bzl", "tool")

# A process of its own, so that the transpiler and the standard library do not depend on Clang. Its
# time goes into Clang's libraries, so its own code is not worth optimising.
cc_binary(
    name = "binder_cc",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    copts = WARNING_COPTS + ["-O0"],
    linkopts = ["-s"],
    tags = ["manual"],
    deps = [
        "//transpiler/interop:binder_protocol",
        "@kiln_llvm_dev//:tooling",
    ],
)

tool(
    name = "binder",
    actual = ":binder_cc",
    visibility = ["//transpiler:__pkg__"],
)
