load("//runtime:library.bzl", "runtime_library")

# The macros that are written in C++.
runtime_library(
    name = "macros",
    deps = [
        "//runtime/core",
        "//runtime/edn",
    ],
)
