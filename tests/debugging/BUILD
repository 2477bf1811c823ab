load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_binary")

package(default_testonly = True)

# tests/workspaces/debugger runs this under gdb.
clj_binary(
    name = "shop",
    srcs = ["shop.clj"],
    main = "debugging.shop",
)

sh_test(
    name = "symbols_test",
    size = "small",
    srcs = ["symbols_test.sh"],
    args = [
        "$(rootpath :shop)",
        "$(rootpath @kiln_llvm_dev//:readelf)",
    ],
    data = [
        ":shop",
        "@kiln_llvm_dev//:readelf",
    ],
)
