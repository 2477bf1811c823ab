load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "http_parser",
    deps = [
        "//runtime/core",
        "//third_party:llhttp",
    ],
)
