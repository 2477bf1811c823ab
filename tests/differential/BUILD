load("//rules:defs.bzl", "clj_library")
load("//tests/harness:differential.bzl", "differential_test")

clj_library(
    name = "support",
    testonly = True,
    srcs = ["differential/support.clj"],
)

# `run` writes trial.plan here for as long as it needs it.
[differential_test(
    name = plan.removesuffix(".plan"),
    plan = plan,
    sources = glob(["differential/*.clj"]),
    support = ":support",
) for plan in glob(["*.plan"])]
