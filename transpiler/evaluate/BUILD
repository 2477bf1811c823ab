load("//transpiler:layer.bzl", "layer")

# Runs a tree, wherever that came from.
layer(
    name = "evaluate",
    optimization = ["-O2"],  # Scripts and the REPL spend their time in its handlers.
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
