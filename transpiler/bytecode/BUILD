load("//transpiler:layer.bzl", "layer")

# From class files to the tree.
layer(
    name = "bytecode",
    users = [
        "//tests/fuzz",
        "//transpiler/driver",
        "//transpiler/load",
    ],
    deps = [
        "//runtime",
        "//transpiler/analyze",
        "//transpiler/diagnostics",
        "//transpiler/evaluate",
        "//transpiler/tree",
    ],
)
