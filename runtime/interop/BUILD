load("//runtime:library.bzl", "runtime_library")

exports_files(
    ["handle.h"],
    visibility = ["//runtime:__pkg__"],
)

# Calls between Clojure and C++.
runtime_library(
    name = "interop",
    deps = [
        "//runtime/core",
        "//runtime/java/io",
        "//runtime/java/lang",
    ],
)
