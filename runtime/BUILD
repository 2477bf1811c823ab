load("@rules_cc//cc:defs.bzl", "cc_library")
load("//rules/private:optimized.bzl", "optimized_cc_library")

# From the bottom up.
LAYERS = [
    "//runtime/core",
    "//runtime/java/lang/strict_math",
    "//runtime/java/nio/charset",
    "//runtime/java/time",
    "//runtime/java/text",
    "//runtime/java/util",
    "//runtime/java/sql",
    "//runtime/java/math",
    "//runtime/java/util/regex",
    "//runtime/java/io",
    "//runtime/java/nio",
    "//runtime/java/net",
    "//runtime/java/lang",
    "//runtime/java/lang/ref",
    "//runtime/java/util/concurrent",
    "//runtime/java/util/concurrent/atomic",
    "//runtime/java/util/concurrent/locks",
    "//runtime/clojure/lang",
    "//runtime/clojure/core",
    "//runtime/clojure/java",
    "//runtime/json",
    "//runtime/edn",
    "//runtime/macros",
    "//runtime/interop",
    "//runtime/dynamic",
    "//runtime/program",
]

# All of the runtime. The linker drops what a program does not use.
optimized_cc_library(
    name = "runtime",
    srcs = [],
    hdrs = ["kiln.h"],
    copts = [],
    visibility = ["//visibility:public"],
    deps = LAYERS,
)

filegroup(
    name = "archives",
    srcs = LAYERS,
    visibility = ["//tests:__subpackages__"],
)

# All that C++ code sees of the runtime when it depends on a clj_library.
cc_library(
    name = "handle",
    hdrs = ["//runtime/interop:handle.h"],
    visibility = ["//visibility:public"],
)
