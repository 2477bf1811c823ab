load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "xml",
    deps = [
        "//runtime/core",
        "//third_party:expat",
    ],
)
