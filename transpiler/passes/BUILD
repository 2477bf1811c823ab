load("//transpiler:layer.bzl", "layer")

# From IR to better IR.
layer(
    name = "passes",
    users = ["//transpiler/driver"],
    deps = [
        "//runtime",
        "//transpiler/diagnostics",
        "//transpiler/ir",
    ],
)
