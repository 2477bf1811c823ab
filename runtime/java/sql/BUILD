load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "sql",
    deps = [
        "//runtime/core",
        "//runtime/java/time",
        "//runtime/java/util",
    ],
)
