load("//runtime:library.bzl", "runtime_library")

# The primitives of clojure.core, and what compiled loops and pipelines call.
runtime_library(
    name = "core",
    deps = [
        "//runtime/clojure/lang",
        "//runtime/core",
        "//runtime/java/io",
        "//runtime/java/util",
        "//runtime/java/util/concurrent",
    ],
)
