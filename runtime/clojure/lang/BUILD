load("//runtime:library.bzl", "runtime_library")

# The classes of clojure.lang that //runtime/core does not need, and the members of those that it
# does.
runtime_library(
    name = "lang",
    deps = [
        "//runtime/core",
        "//runtime/java/io",
        "//runtime/java/math",
        "//runtime/java/util/concurrent",
    ],
)
