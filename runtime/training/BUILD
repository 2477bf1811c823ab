load("@rules_cc//cc:defs.bzl", "cc_library")
load("//rules/private:optimized.bzl", "optimized_cc_library")

cc_library(
    name = "format",
    hdrs = glob(["*.h"]),
    visibility = [
        "//tests:__subpackages__",
        "//transpiler:__subpackages__",
    ],
)

# What `NAME.train` adds to a program. It has no bitcode, and so is not counted itself.
optimized_cc_library(
    name = "training",
    srcs = ["training.cc"],
    copts = ["-O2"],
    linkopts = ["-Wl,--wrap=_exit"],
    visibility = ["//visibility:public"],
    deps = [":format"],
    alwayslink = True,
)
