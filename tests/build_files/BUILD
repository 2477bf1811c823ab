load("//rules:defs.bzl", "clj_test")

clj_test(
    name = "build_files_test",
    size = "small",
    srcs = glob(["*.clj"]),
    passes = False,
    deps = ["//tools/build_files:generator"],
)
