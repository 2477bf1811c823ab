load("//rules:defs.bzl", "clj_binary", "clj_library")

clj_library(
    name = "generator",
    srcs = glob(["*.clj"]),
    # Every workspace builds this once, and then it runs for moments.
    passes = False,
    # They tell it which namespaces are bundled.
    resources = ["//stdlib:sources"],
    visibility = ["//tests/build_files:__pkg__"],
)

clj_binary(
    name = "build_files",
    main = "build-files.main",
    visibility = ["//visibility:public"],
    deps = [":generator"],
)
