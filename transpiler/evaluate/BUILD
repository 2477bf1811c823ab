load("//transpiler:layer.bzl", "layer")

# Runs a tree, wherever that came from.
layer(
    name = "evaluate",
    users = [
        "//transpiler/bytecode",
        "//transpiler/interpret",
        "//transpiler/load",
    ],
    deps = [
        "//runtime",
        "//transpiler/diagnostics",
        "//transpiler/tree",
    ],
)
