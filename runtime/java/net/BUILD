load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "net",
    deps = [
        "//runtime/core",
        "//runtime/java/io",
    ],
)
