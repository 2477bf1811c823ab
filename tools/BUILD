load(":script.bzl", "script")

script(
    name = "emulate_arm64",
    src = "emulate_arm64.sh",
    data = ["@kiln_qemu//:aarch64"],
    tags = ["manual"],
    visibility = ["//visibility:public"],
)
