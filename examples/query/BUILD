load("@kiln//rules:defs.bzl", "clj_binary", "clj_import", "clj_library")

clj_library(
    name = "string_tokenizer",
    srcs = ["string_tokenizer.clj"],
)

# The library is as it was published. It finds the class in its `deps`: see docs/classes.md.
clj_import(
    name = "ring_codec",
    jars = ["@kiln//third_party/jars:ring_codec"],
    namespaces = ["ring.util.codec"],
    deps = [":string_tokenizer"],
)

clj_binary(
    name = "query",
    srcs = ["main.clj"],
    main = "query.main",
    visibility = ["//tests:__subpackages__"],
    deps = [":ring_codec"],
)
