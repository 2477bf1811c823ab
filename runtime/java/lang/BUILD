load("//runtime:library.bzl", "runtime_library")

# java.lang, and the ways out of a program. It lies above most other packages, since its members use
# them: System.out, String.format, String.getBytes.
runtime_library(
    name = "lang",
    deps = [
        "//runtime/core",
        "//runtime/java/io",
        "//runtime/java/lang/strict_math",
        "//runtime/java/nio",
        "//runtime/java/nio/charset",
        "//runtime/java/util",
        "//runtime/java/util/regex",
        "//third_party:utf8proc",
    ],
)
