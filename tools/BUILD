sh_binary(
    name = "emulate_arm64",
    srcs = ["emulate_arm64.sh"],
    data = ["@kiln_qemu//:aarch64"],
    tags = ["manual"],
)
