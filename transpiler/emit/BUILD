load("//transpiler:layer.bzl", "layer")

# From the IR to C++.
layer(
    name = "emit",
    users = ["//transpiler/driver"],
    deps = [
        "//runtime",
        "//transpiler/diagnostics",
        "//transpiler/ir",
        "//transpiler/tree",
    ],
)
