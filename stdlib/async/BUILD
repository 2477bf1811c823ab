load("//rules/private:bundled_library.bzl", "clj_bundled_library")

# Kiln's own core.async, which stands in for that of a jar. Only a clj_import depends on it, so a
# program without libraries does not build it, and one without that jar does not link it.
clj_bundled_library(
    name = "async",
    srcs = glob(["src/**/*.clj"]),
    stands_in = True,
    visibility = ["//visibility:public"],
    deps = [
        "//stdlib:bundled",
        "//stdlib:core",
    ],
)

# See the filegroup of this name in //stdlib.
filegroup(
    name = "documented_sources",
    srcs = glob(["src/**/*.clj"]),
    visibility = ["//tools/kiln-clj:__pkg__"],
)
