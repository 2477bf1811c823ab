load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "file",
    deps = [
        "//runtime/core",
        "//runtime/java/io",
        "//runtime/java/nio",
        "//runtime/java/nio/charset",
        "//runtime/java/util",
    ],
)
