load("//transpiler:layer.bzl", "layer")

# `eval`: analyzes a form and runs it. A compiled program links nothing above this.
layer(
    name = "interpret",
    users = [
        "//transpiler",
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
