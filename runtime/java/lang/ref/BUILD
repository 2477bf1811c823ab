load("//runtime:library.bzl", "runtime_library")

# java.lang.ref.
runtime_library(
    name = "ref",
    deps = ["//runtime/core"],
)
