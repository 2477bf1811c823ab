load("//rules/private:bundled_library.bzl", "clj_bundled_library")

# Kiln's own core.async, which stands in for that of a jar. Only a clj_import depends on it, so a
# program without libraries neither builds nor links it.
clj_bundled_library(
    name = "async",
    srcs = glob(["src/**/*.clj"]),
    visibility = ["//visibility:public"],
    deps = [
        "//stdlib:bundled",
        "//stdlib:core",
    ],
)
