load("@rules_cc//cc:defs.bzl", "cc_library")
load("//transpiler:layer.bzl", "layer")

BINDER_PROTOCOL = [
    "binder.h",
    "binder_wire.h",
]

# The analyzer's extension for `cpp/` forms.
layer(
    name = "interop",
    exclude = BINDER_PROTOCOL,
    users = ["//transpiler/driver"],
    deps = [
        ":binder_protocol",
        "//runtime",
        "//transpiler/analyze",
        "//transpiler/tree",
    ],
)

# The questions and answers that pass between this folder and the binder's process.
cc_library(
    name = "binder_protocol",
    hdrs = BINDER_PROTOCOL,
    visibility = [
        "//transpiler/binder:__pkg__",
        "//transpiler/driver:__pkg__",
    ],
)
