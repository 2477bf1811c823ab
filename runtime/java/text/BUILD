load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "text",
    deps = [
        "//runtime/core",
        "//runtime/java/time",
        "//third_party:utf8proc",
    ],
)
