load("@rules_cc//cc:defs.bzl", "cc_test")
load("//rules:defs.bzl", "clj_library", "clj_repl")
load("//rules/private:flags.bzl", "COPTS")

package(default_testonly = True)

clj_library(
    name = "prices",
    srcs = ["src/shop/prices.clj"],
    resources = ["resources/motto.txt"],
)

clj_repl(
    name = "shop",
    srcs = ["src/shop/till.clj"],
    deps = [":prices"],
)

# Drives that REPL, and the one that Kiln ships, through pipes, a pseudo-terminal and sockets.
cc_test(
    name = "repl_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    copts = COPTS,
    data = [
        "piped.in",
        "piped.out",
        "till_test.clj",
        ":shop",
        "//tools/kiln-clj",
    ] + glob([
        "resources/**",
        "src/**",
    ]),
    linkstatic = True,
    target_compatible_with = ["@platforms//cpu:x86_64"],  # It starts the REPL itself, without qemu.
    deps = ["//third_party:googletest"],
)
