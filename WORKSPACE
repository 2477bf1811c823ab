# Used only with --noenable_bzlmod. MODULE.bazel declares the same repositories.
workspace(name = "kiln")

load("//rules:repositories.bzl", "kiln_dependencies")

kiln_dependencies()

register_toolchains("@kiln//rules/toolchain:all")
