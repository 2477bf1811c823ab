load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "sockets",
    deps = [
        "//runtime/core",
        "//runtime/java/io",
        "//third_party:cares",
    ],
)
