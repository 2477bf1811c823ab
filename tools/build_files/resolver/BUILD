load("//rules:defs.bzl", "clj_library")

clj_library(
    name = "resolver",
    srcs = glob(["*.clj"]),
    # Every workspace builds this once, and it mostly waits for downloads.
    passes = False,
    visibility = [
        "//tests/resolver:__pkg__",
        "//tools/build_files:__pkg__",
    ],
)
