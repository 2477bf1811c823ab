load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "security",
    deps = [
        "//runtime/core",
        "//runtime/java/util",
        "//third_party:mbedtls",
    ],
)
