# Used only with --noenable_bzlmod. MODULE.bazel declares the same repositories.
workspace(name = "kiln")

load("//rules:repositories.bzl", "kiln_dependencies", "kiln_register_toolchains")

kiln_dependencies()

kiln_register_toolchains()

load("//third_party/jars:repository.bzl", "kiln_test_jars")

kiln_test_jars()
