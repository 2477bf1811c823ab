load("//runtime:library.bzl", "runtime_library")

# The primitives of java.util.zip, whose classes are written in Clojure.
runtime_library(
    name = "zip",
    deps = [
        "//runtime/core",
        "//third_party:libdeflate",
        "//third_party:zlib",
    ],
)
