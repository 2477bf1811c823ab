load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//rules/private:flags.bzl", "COPTS")
load("//transpiler:layer.bzl", "OPTIMIZATION", "layer")

# The `kiln` command, which joins the other folders, and the files that it reads and writes.
layer(
    name = "driver",
    exclude = ["main.cc"],
    users = [],
    deps = [
        "//runtime",
        "//third_party:minizip",
        "//third_party:rapidjson",
        "//transpiler/bytecode",
        "//transpiler/diagnostics",
        "//transpiler/emit",
        "//transpiler/interop",
        "//transpiler/interop:binder_protocol",
        "//transpiler/ir",
        "//transpiler/ir/lower",
        "//transpiler/load",
        "//transpiler/passes",
        "//transpiler/profile",
        "//transpiler/tree",
    ],
)

cc_binary(
    name = "kiln_cc",
    srcs = ["main.cc"],
    copts = COPTS + OPTIMIZATION,
    tags = ["manual"],
    visibility = ["//transpiler:__pkg__"],
    deps = [
        ":driver",
        "//runtime",
        "//transpiler/diagnostics",
        "//transpiler/load",
    ],
)
