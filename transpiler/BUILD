load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//rules/private:flags.bzl", "COPTS")
load("//rules/private:optimized.bzl", "optimized_binary", "optimized_cc_library")

# The transpiler is on the path of every cold build, and -O1 compiles it sooner than -O2.
OPTIMIZATION = ["-O1"]

optimized_cc_library(
    name = "front_end",
    srcs = glob([
        "analyze/**/*.cc",
        "evaluate/**/*.cc",
    ]),
    hdrs = glob([
        "analyze/**/*.h",
        "evaluate/**/*.h",
    ]),
    copts = OPTIMIZATION,
    visibility = ["//visibility:public"],  # Programs that call `eval` link it.
    deps = ["//runtime"],
)

optimized_cc_library(
    name = "back_end",
    srcs = glob([
        "emit/**/*.cc",
        "ir/**/*.cc",
        "passes/**/*.cc",
    ]),
    hdrs = glob([
        "emit/**/*.h",
        "ir/**/*.def",
        "ir/**/*.h",
        "passes/**/*.h",
    ]),
    copts = OPTIMIZATION,
    visibility = ["//tests:__subpackages__"],
    deps = [
        ":front_end",
        "//runtime",
        "//third_party:rapidjson",
    ],
)

optimized_cc_library(
    name = "driver",
    srcs = glob(
        ["driver/**/*.cc"],
        exclude = ["driver/main.cc"],
    ),
    hdrs = glob(["driver/**/*.h"]),
    copts = OPTIMIZATION,
    visibility = ["//tests:__subpackages__"],
    deps = [
        ":back_end",
        ":front_end",
        "//runtime",
        "//third_party:minizip",
        "//third_party:rapidjson",
    ],
)

cc_binary(
    name = "kiln_cc",
    srcs = ["driver/main.cc"],
    copts = COPTS + OPTIMIZATION,
    tags = ["manual"],
    deps = [":driver"],
)

optimized_binary(
    name = "kiln",
    actual = ":kiln_cc",
    visibility = ["//visibility:public"],
)
