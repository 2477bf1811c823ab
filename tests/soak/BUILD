load("//rules:defs.bzl", "clj_binary")

# ./bazelw run //tests/soak -- MINUTES [CHORE...]
clj_binary(
    name = "soak",
    testonly = True,
    srcs = glob(["soak/*.clj"]),
    main = "soak.main",
)
