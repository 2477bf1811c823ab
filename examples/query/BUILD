load("@kiln//rules:defs.bzl", "clj_binary", "clj_import", "clj_library")

clj_library(
    name = "color",
    srcs = ["color.clj"],
)

clj_import(
    name = "ring_codec",
    jars = ["@kiln//third_party/jars:ring_codec"],
    namespaces = ["ring.util.codec"],
)

# The program is as it would be on the JVM. It finds java.awt.Color in its `deps`: see docs/classes.md.
clj_binary(
    name = "query",
    srcs = ["main.clj"],
    main = "query.main",
    visibility = ["//tests:__subpackages__"],
    deps = [
        ":color",
        ":ring_codec",
    ],
)
