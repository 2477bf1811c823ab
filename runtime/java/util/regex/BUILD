load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "regex",
    deps = [
        "//runtime/core",
        "//third_party:pcre2",
    ],
)
