load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "math",
    deps = [
        "//runtime/core",
        "//runtime/java/util",
    ],
)
