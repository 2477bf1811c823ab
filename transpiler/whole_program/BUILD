load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//rules/private:flags.bzl", "WARNING_COPTS")
load("//rules/private:optimized.bzl", "tool")

# A plugin of the linker, which lends it LLVM's code. Its time goes there, so its own code is not
# worth optimising.
cc_binary(
    name = "whole_program.so",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    copts = WARNING_COPTS + [
        "-O0",
        "-fPIC",
    ],
    linkopts = ["-s"],
    linkshared = True,
    tags = ["manual"],
    deps = [
        "//runtime/core:site",
        "//runtime/training:format",
        "//transpiler/profile",
        "@kiln_llvm_dev//:llvm_headers",
    ],
)

tool(
    name = "whole_program",
    actual = ":whole_program.so",
    visibility = ["//visibility:public"],
)
