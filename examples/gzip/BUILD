load("@kiln//rules:defs.bzl", "clj_binary", "clj_library", "clj_test")

clj_library(
    name = "zlib",
    srcs = ["zlib.clj"],
    deps = ["@kiln//third_party:zlib"],
)

clj_binary(
    name = "gzip",
    srcs = ["main.clj"],
    main = "gzip.main",
    deps = [":zlib"],
)

clj_test(
    name = "zlib_test",
    size = "small",
    srcs = ["zlib_test.clj"],
    deps = [":zlib"],
)
