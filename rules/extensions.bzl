"""Gives Bzlmod the repositories that Kiln needs, and those of a project's lock."""

load("//rules/private:clojure_deps.bzl", _clojure_deps = "clojure_deps")
load(":repositories.bzl", "kiln_dependencies")

def _dependencies_impl(module_ctx):
    kiln_dependencies(root_files = ["MODULE.bazel"])
    return module_ctx.extension_metadata(reproducible = True)

dependencies = module_extension(implementation = _dependencies_impl)

clojure_deps = _clojure_deps
