load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "nio",
    deps = [
        "//runtime/core",
        "//runtime/java/nio/charset",
    ],
)
