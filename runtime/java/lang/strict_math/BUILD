load("//runtime:library.bzl", "runtime_library")

# The functions of StrictMath, which Random needs too.
runtime_library(
    name = "strict_math",
    deps = ["//runtime/core"],
)
