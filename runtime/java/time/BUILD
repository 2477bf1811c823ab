load("//runtime:library.bzl", "runtime_library")

# java.time, with its packages format and temporal, which call each other.
runtime_library(
    name = "time",
    deps = [
        "//runtime/core",
        "//runtime/zones",
    ],
)
