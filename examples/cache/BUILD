load("@kiln//rules:defs.bzl", "clj_binary")
load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "lru_cache",
    hdrs = ["lru_cache.h"],
    includes = ["."],
)

clj_binary(
    name = "cache",
    srcs = ["main.clj"],
    main = "cache.main",
    visibility = ["//tests/examples:__pkg__"],
    deps = [":lru_cache"],
)
