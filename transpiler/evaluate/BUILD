load("//transpiler:layer.bzl", "layer")

# Runs a tree, wherever that came from.
layer(
    name = "evaluate",
    optimization = ["-O2"],  # Its handlers rely on unrolled loops to keep operands in registers.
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
