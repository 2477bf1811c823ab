load("@rules_cc//cc:defs.bzl", "cc_library")
load("//rules/private:optimized.bzl", "optimized_cc_library")

# From the bottom up.
LAYERS = [
    "//runtime/zones",
    "//runtime/core",
    "//runtime/java/lang/ref",
    "//runtime/java/lang/strict_math",
    "//runtime/java/net/http_parser",
    "//runtime/java/nio/charset",
    "//runtime/java/time",
    "//runtime/java/util/concurrent/atomic",
    "//runtime/java/util/regex",
    "//runtime/java/util/zip",
    "//runtime/javax/xml",
    "//runtime/java/nio",
    "//runtime/java/util",
    "//runtime/java/io",
    "//runtime/java/math",
    "//runtime/java/security",
    "//runtime/java/sql",
    "//runtime/java/text",
    "//runtime/edn",
    "//runtime/java/lang",
    "//runtime/java/net",
    "//runtime/java/net/sockets",
    "//runtime/java/nio/file",
    "//runtime/javax/crypto",
    "//runtime/javax/net/ssl",
    "//runtime/json",
    "//runtime/clojure/async",
    "//runtime/clojure/java",
    "//runtime/interop",
    "//runtime/java/util/concurrent",
    "//runtime/macros",
    "//runtime/program",
    "//runtime/clojure/lang",
    "//runtime/java/util/concurrent/locks",
    "//runtime/clojure/core",
    "//runtime/dynamic",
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
