load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//rules/private:flags.bzl", "WARNING_COPTS")

# Scripts and macros that the end-to-end, golden and rule tests share.
exports_files(glob(["*.sh"]) + ["any_case.clj"])

cc_library(
    name = "zip_writer",
    hdrs = ["zip_writer.h"],
    visibility = ["//tests:__subpackages__"],
    deps = ["//third_party:minizip_writer"],
)

cc_binary(
    name = "scramble",
    srcs = ["scramble.cc"],
    copts = WARNING_COPTS + ["-std=c++20"],
    visibility = ["//tests:__subpackages__"],
    deps = ["//runtime/training:format"],
)

cc_binary(
    name = "merge",
    srcs = ["merge.cc"],
    copts = WARNING_COPTS + ["-std=c++20"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//runtime/training:format",
        "//transpiler/profile",
    ],
)

constraint_setting(name = "possibility")

# No platform has this. Loading @platforms//:incompatible would need rules_license, which Debian lacks.
constraint_value(
    name = "never",
    constraint_setting = ":possibility",
    visibility = ["//tests:__subpackages__"],
)
