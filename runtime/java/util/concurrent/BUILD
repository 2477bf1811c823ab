load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "concurrent",
    deps = [
        "//runtime/core",
        "//runtime/java/lang",
        "//runtime/java/util",
    ],
)
