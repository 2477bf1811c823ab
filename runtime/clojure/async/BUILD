load("//runtime:library.bzl", "runtime_library")

# The channels, go blocks and scheduler under the bundled clojure.core.async.
runtime_library(
    name = "async",
    deps = [
        "//runtime/core",
        "//runtime/java/lang",
        "//runtime/java/util",
    ],
)
