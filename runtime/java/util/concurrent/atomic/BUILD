load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "atomic",
    deps = ["//runtime/core"],
)
