"""Gives Bzlmod the repositories that Kiln needs."""

load(":repositories.bzl", "kiln_dependencies")

def _dependencies_impl(module_ctx):
    kiln_dependencies(root_files = ["MODULE.bazel"])
    return module_ctx.extension_metadata(reproducible = True)

dependencies = module_extension(implementation = _dependencies_impl)
