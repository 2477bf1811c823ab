load("//rules:defs.bzl", "clj_repl")
load("//rules/private:repl.bzl", "taken_stand_in")

# Runs scripts, with every library that Kiln bundles. docs/scripts.md says how to install it.
clj_repl(
    name = "kiln-clj",
    resources = [
        "//stdlib:documented_sources",
        "//stdlib/async:documented_sources",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":async",
        "//stdlib:sqlite",
    ],
)

taken_stand_in(
    name = "async",
    library = "//stdlib/async",
)
