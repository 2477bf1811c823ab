load("//runtime:library.bzl", "runtime_library")

runtime_library(
    name = "ssl",
    deps = [
        "//runtime/core",
        "//runtime/java/security",
        "//third_party:mbedtls",
    ],
)
