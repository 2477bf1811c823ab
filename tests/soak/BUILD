load("//rules:defs.bzl", "clj_binary")

# ./bazelw run //tests/soak -- MINUTES [CHORE...]
clj_binary(
    name = "soak",
    testonly = True,
    srcs = glob(["soak/*.clj"]),
    # The adaptive interval grows over the first gigabytes, which would look like a leak.
    env = {"KILN_GC_MIN_INTERVAL_MB": "16"},
    main = "soak.main",
)
