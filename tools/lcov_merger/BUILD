load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//rules/private:flags.bzl", "WARNING_COPTS")
load("//rules/private:optimized.bzl", "tool")

# Not a command of the transpiler, since Bazel builds a report generator in a configuration of its
# own, and would compile the whole runtime again for it.
cc_binary(
    name = "lcov_merger_cc",
    srcs = [
        "main.cc",
        "report.cc",
        "report.h",
    ],
    copts = WARNING_COPTS + ["-O1"],
    linkopts = ["-s"],
    tags = ["manual"],
)

tool(
    name = "lcov_merger",
    actual = ":lcov_merger_cc",
    visibility = ["//visibility:public"],
)
