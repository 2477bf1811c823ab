load("//rules/private:optimized.bzl", "optimized_cc_library")

# The C++ half of a clj_repl. //stdlib:repl is the rest.
optimized_cc_library(
    name = "repl",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    copts = ["-O1"],
    visibility = ["//visibility:public"],
    deps = [
        "//runtime",
        "//third_party:linenoise",
        "//transpiler:front_end",
    ],
)
