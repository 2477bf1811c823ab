"""What a target's C++ compiler sees, which the binder must see as well."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load(":providers.bzl", "CljInfo")

visibility("//...")

def header_context(ctx):
    """Returns the compilation context of the runtime and of the C++ libraries in `deps`."""
    return cc_common.merge_compilation_contexts(compilation_contexts = [
        dep[CcInfo].compilation_context
        for dep in ctx.attr._runtime + ctx.attr.deps
        if CljInfo not in dep
    ])
