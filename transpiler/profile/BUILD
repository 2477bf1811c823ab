load("@rules_cc//cc:defs.bzl", "cc_library")
load("//rules/private:flags.bzl", "WARNING_COPTS")

# It does without the runtime, since the linker's plugin, a shared library, reads profiles too.
cc_library(
    name = "profile",
    srcs = ["profile.cc"],
    hdrs = ["profile.h"],
    copts = WARNING_COPTS + [
        "-std=c++20",
        "-fPIC",
    ],
    linkstatic = True,
    tags = ["manual"],
    visibility = [
        "//tests/harness:__pkg__",
        "//tests/unit:__pkg__",
        "//transpiler:__subpackages__",
    ],
    deps = ["//runtime/training:format"],
)
