load("//rules/private:optimized.bzl", "optimized_cc_library")

# What `-c dbg` adds to a program. Other builds neither compile nor link it.
optimized_cc_library(
    name = "debug",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]) + [":kiln_gdb"],
    copts = ["-O1"],
    visibility = ["//visibility:public"],
    deps = [
        "//runtime",
        "//third_party:bdwgc",
    ],
    alwayslink = True,
)

genrule(
    name = "kiln_gdb",
    srcs = ["kiln_gdb.py"],
    outs = ["kiln_gdb.inc"],
    cmd = """(echo -n 'R"python('; cat $<; echo ')python"') > $@""",
)
