load("//runtime:library.bzl", "runtime_library")

# The primitives of clojure.java.io.
runtime_library(
    name = "java",
    deps = [
        "//runtime/core",
        "//runtime/java/io",
        "//runtime/java/net",
        "//runtime/java/nio/charset",
    ],
)
