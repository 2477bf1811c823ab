load("@rules_shell//shell:sh_test.bzl", "sh_test")
load(":layers.bzl", "layers")

layers(
    name = "layers",
    testonly = True,
    library = "//runtime",
)

sh_test(
    name = "layers_test",
    size = "small",
    srcs = ["layers_test.sh"],
    args = [
        "$(rootpath @kiln_llvm_dev//:readelf)",
        "$(rootpath :layers)",
    ],
    data = [
        ":layers",
        "@kiln_llvm_dev//:readelf",
    ],
)
