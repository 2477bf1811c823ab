load("//transpiler:layer.bzl", "layer")

# From the tree to the IR.
layer(
    name = "lower",
    users = ["//transpiler/driver"],
    deps = [
        "//runtime",
        "//transpiler/diagnostics",
        "//transpiler/ir",
        "//transpiler/tree",
    ],
)
