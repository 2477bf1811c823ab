load("@rules_cc//cc:cc_binary.bzl", "cc_binary")
load("//rules/private:flags.bzl", "COPTS", "WARNING_COPTS")
load("//rules/private:optimized.bzl", "optimized_binary", "optimized_cc_library", "tool")

# The transpiler is on the path of every cold build, and -O1 compiles it sooner than -O2.
OPTIMIZATION = ["-O1"]

optimized_cc_library(
    name = "front_end",
    srcs = glob([
        "analyze/**/*.cc",
        "evaluate/**/*.cc",
        "interop/**/*.cc",
    ]),
    hdrs = glob([
        "analyze/**/*.h",
        "evaluate/**/*.h",
        "interop/**/*.h",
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
    visibility = ["//rules/private:__pkg__"],
    deps = [":driver"],
)

# For the target platform, as tests run it. The rules run //rules/private:transpiler.
optimized_binary(
    name = "kiln",
    actual = ":kiln_cc",
    visibility = ["//visibility:public"],
)

# A process of its own, so that the transpiler and the standard library do not depend on Clang. Its
# time goes into Clang's libraries, so its own code is not worth optimising.
cc_binary(
    name = "binder_cc",
    srcs = glob(["binder/*"]) + [
        "interop/binder.h",
        "interop/binder_wire.h",
    ],
    copts = WARNING_COPTS + ["-O0"],
    linkopts = ["-s"],
    tags = ["manual"],
    deps = ["@kiln_llvm_dev//:tooling"],
)

tool(
    name = "binder",
    actual = ":binder_cc",
    visibility = ["//visibility:public"],
)
