# Training, and a profile that a user has committed. tests/cases runs cases with fresh profiles.

load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_binary")
load("//tests/harness:cases.bzl", "output_test")
load("//tests/harness:profiled.bzl", "TRAINABLE")

package(default_testonly = True)

# version_1.profile is never written again. It grows stale, and every release must still read it.
clj_binary(
    name = "server",
    srcs = ["app/server.clj"],
    main = "app.server",
    profile = "version_1.profile",
)

output_test(
    name = "stored_profile_test",
    size = "small",
    program = ":server",
    stem = "app/server",
)

sh_test(
    name = "training_test",
    size = "small",
    srcs = ["training_test.sh"],
    args = ["$(rootpath :server.train)"],
    data = [":server.train"],
    target_compatible_with = TRAINABLE,
)

filegroup(
    name = "reports",
    srcs = [":server"],
    output_group = "report",
)

sh_test(
    name = "ranking_test",
    size = "small",
    srcs = ["ranking_test.sh"],
    data = [":reports"],
)
