load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "locks",
    deps = [
        "//runtime/core",
        "//runtime/java/util/concurrent",
    ],
)
