load("//runtime:library.bzl", "runtime_library")

# The reader of EDN, on which the reader of code builds.
runtime_library(
    name = "edn",
    deps = [
        "//runtime/core",
        "//runtime/java/io",
        "//third_party:utf8proc",
    ],
)
