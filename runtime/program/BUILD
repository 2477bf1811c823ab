load("//runtime:library.bzl", "runtime_library")

# Start-up: the call of -main, and the building of constants.
runtime_library(
    name = "program",
    deps = [
        "//runtime/core",
        "//runtime/edn",
        "//runtime/java/io",
        "//runtime/java/lang",
    ],
)
