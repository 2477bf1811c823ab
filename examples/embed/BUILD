load("@kiln//rules:defs.bzl", "clj_library")
load("@rules_cc//cc:defs.bzl", "cc_binary")

clj_library(
    name = "shipping",
    srcs = ["shipping.clj"],
    resources = ["rates.edn"],
)

cc_binary(
    name = "embed",
    srcs = ["main.cc"],
    visibility = ["//tests/examples:__pkg__"],
    deps = [":shipping"],
)
