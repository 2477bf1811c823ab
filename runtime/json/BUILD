load("//runtime:library.bzl", "runtime_library")

# The JSON reader and writer.
runtime_library(
    name = "json",
    implementation_deps = ["//third_party:rapidjson"],
    deps = [
        "//runtime/core",
        "//runtime/java/io",
    ],
)
