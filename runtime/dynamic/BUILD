load("//runtime:library.bzl", "runtime_library")

# What finds things by name as a program runs: the table of host classes, reflection, the contents
# of namespaces, and the reader of code. The table lists the classes of every library below and of
# this one.
runtime_library(
    name = "dynamic",
    deps = [
        "//runtime/clojure/async",
        "//runtime/clojure/core",
        "//runtime/clojure/java",
        "//runtime/clojure/lang",
        "//runtime/core",
        "//runtime/edn",
        "//runtime/interop",
        "//runtime/java/io",
        "//runtime/java/lang",
        "//runtime/java/lang/ref",
        "//runtime/java/math",
        "//runtime/java/net",
        "//runtime/java/net/http_parser",
        "//runtime/java/net/sockets",
        "//runtime/java/nio",
        "//runtime/java/nio/charset",
        "//runtime/java/nio/file",
        "//runtime/java/security",
        "//runtime/java/sql",
        "//runtime/java/text",
        "//runtime/java/time",
        "//runtime/java/util",
        "//runtime/java/util/concurrent",
        "//runtime/java/util/concurrent/atomic",
        "//runtime/java/util/concurrent/locks",
        "//runtime/java/util/regex",
        "//runtime/java/util/zip",
        "//runtime/javax/crypto",
        "//runtime/javax/net/ssl",
        "//runtime/javax/xml",
        "//runtime/json",
        "//runtime/macros",
    ],
)
