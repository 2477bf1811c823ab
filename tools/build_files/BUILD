load("//rules:defs.bzl", "clj_binary", "clj_library")
load("//rules/private:optimized.bzl", "tool")

exports_files(
    ["starlark.clj"],
    visibility = ["//tests/golden:__pkg__"],
)

clj_library(
    name = "generator",
    srcs = glob(["*.clj"]),
    # Every workspace builds this once, and then it runs for moments.
    passes = False,
    # They tell it which namespaces are bundled.
    resources = ["//stdlib:sources"],
    visibility = ["//tests/build_files:__pkg__"],
    deps = ["//tools/build_files/resolver"],
)

clj_binary(
    name = "binary",
    main = "build-files.main",
    tags = ["manual"],
    deps = [":generator"],
)

tool(
    name = "build_files",
    actual = ":binary",
    visibility = ["//visibility:public"],
)
