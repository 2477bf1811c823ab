"""Gives Bzlmod the repositories that Kiln needs."""

load(":repositories.bzl", "kiln_dependencies")

def _dependencies_impl(_module_ctx):
    kiln_dependencies()

dependencies = module_extension(implementation = _dependencies_impl)
