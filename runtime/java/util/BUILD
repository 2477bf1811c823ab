load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "util",
    deps = [
        "//runtime/core",
        "//runtime/java/lang/strict_math",
        "//runtime/java/time",
        "//runtime/zones",
    ],
)
