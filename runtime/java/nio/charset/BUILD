load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "charset",
    deps = ["//runtime/core"],
)
