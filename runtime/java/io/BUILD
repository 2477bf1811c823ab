load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "io",
    deps = [
        "//runtime/core",
        "//runtime/java/nio/charset",
        "//runtime/java/util",
    ],
)
