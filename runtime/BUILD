load("@rules_cc//cc:cc_library.bzl", "cc_library")
load("//rules/private:flags.bzl", "LINKOPTS")
load("//rules/private:optimized.bzl", "optimized_cc_library")

# One library, because its parts call each other. The linker drops what a program does not use.
optimized_cc_library(
    name = "runtime",
    srcs = glob(["**/*.cc"]),
    hdrs = glob([
        "**/*.def",
        "**/*.h",
    ]),
    copts = ["-O2"],
    implementation_deps = ["//third_party:rapidjson"],
    linkopts = LINKOPTS,
    visibility = ["//visibility:public"],
    deps = [
        "//third_party:bdwgc",
        "//third_party:libstdcxx",
        "//third_party:libtommath",
        "//third_party:pcre2",
        "//third_party:utf8proc",
    ],
)

# All that C++ code sees of the runtime when it depends on a clj_library.
cc_library(
    name = "handle",
    hdrs = ["interop/handle.h"],
    visibility = ["//visibility:public"],
)
