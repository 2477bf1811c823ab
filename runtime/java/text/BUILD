load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "text",
    deps = [
        "//runtime/core",
        "//runtime/java/time",
        "//runtime/java/util",
        "//runtime/zones",
        "//third_party:utf8proc",
    ],
)
