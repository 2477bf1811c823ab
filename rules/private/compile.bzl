"""What every Clojure rule does: transpile the sources, then compile each generated unit."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load("//rules/toolchain:config.bzl", "EXEC_CONSTRAINTS")
load(":binder.bzl", "BINDER_ATTRS")
load(":cc_toolchain.bzl", "CC_TOOLCHAIN_ATTRS", "cc_configuration")
load(":cpp.bzl", "header_context")
load(":flags.bzl", "GENERATED_COPTS")
load(":notices.bzl", "NOTICES_ATTRS", "jars_aspect")
load(":pinning.bzl", "pin", "unpin")
load(":providers.bzl", "CljInfo")
load(":transpile.bzl", "TRANSPILE_ATTRS")

visibility("//...")

# The arguments of rule() for a rule with `BASE_ATTRS`.
BASE_RULE = {"exec_compatible_with": EXEC_CONSTRAINTS, "fragments": ["cpp"]}

# Those for a rule that users declare.
PUBLIC_RULE = BASE_RULE | {"cfg": unpin}

# The attributes of a rule that sees only its `deps`, as the standard library itself does.
BASE_ATTRS = CC_TOOLCHAIN_ATTRS | TRANSPILE_ATTRS | {
    "data": attr.label_list(
        allow_files = True,
        doc = "Files that the program opens by path at run time. Bazel puts them, with the `data` of the " +
              "dependencies, in the folder where `bazel run` and `bazel test` start the program: its runfiles.",
    ),
    "deps": attr.label_list(
        aspects = [jars_aspect],
        cfg = pin,
        providers = [CcInfo],
        doc = "The `clj_library` and `clj_import` targets whose namespaces this target requires, and the " +
              "`cc_library` targets that it [calls](cpp-interop.md). `clojure.core` and the other " +
              "[bundled](glossary.md#bundled) namespaces need no entry.",
    ),
    "_runtime": attr.label(default = "//rules/private:runtime", cfg = pin),
}

_STDLIB = [
    "//stdlib:core",
    "//stdlib:bundled",
    "//transpiler:front_end",  # The linker takes it only into programs that name `eval`.
]

def stdlib_attr(further_libraries = []):
    return attr.label_list(default = _STDLIB + further_libraries, cfg = pin)

STDLIB_ATTRS = BINDER_ATTRS | NOTICES_ATTRS | {"_stdlib": stdlib_attr()}

def _dependencies(ctx):
    return ctx.attr.deps + getattr(ctx.attr, "_stdlib", []) + ctx.attr._runtime

def clj_dependencies(ctx, is_open):
    """Returns the open or the linked variant of each target whose namespaces this one may require."""
    infos = [dep[CljInfo] for dep in _dependencies(ctx) if CljInfo in dep]
    return [info.open if is_open else info.linked for info in infos]

def linking_contexts(ctx, variants):
    """Returns the libraries that the target's code needs, given its `clj_dependencies`."""
    return [variant.linking_context for variant in variants] + [
        dep[CcInfo].linking_context
        for dep in _dependencies(ctx)
        if CljInfo not in dep
    ]

def cc_arguments(ctx, name):
    """Returns the arguments that cc_common's compile and link functions share."""
    toolchain, features = cc_configuration(ctx)
    return {
        "actions": ctx.actions,
        "cc_toolchain": toolchain,
        "feature_configuration": features,
        "name": name,
    }

def compile_units(ctx, cc, generated_cc):
    """Compiles each generated file in an action of its own.

    A unit includes only the runtime's headers and those of C++ libraries, so it waits for no other unit.

    Args:
      ctx: The context of a Clojure rule.
      cc: What cc_arguments gives for it.
      generated_cc: The files.

    Returns:
      The compilation outputs.
    """
    folders = tuple(["%s.kiln/%s/" % (cc["name"], folder) for folder in getattr(ctx.attr, "without_bitcode", [])])
    plain = {file: None for file in generated_cc if file.short_path.rpartition(ctx.label.package + "/")[2].startswith(folders)}
    groups = [(cc["name"], [file for file in generated_cc if file not in plain], [])]
    if plain:
        groups.append((cc["name"] + ".plain", plain.keys(), ["-fno-lto"]))
    return cc_common.merge_compilation_outputs(compilation_outputs = [
        cc_common.compile(
            srcs = srcs,
            compilation_contexts = [header_context(ctx)],
            user_compile_flags = GENERATED_COPTS + flags,
            **(cc | {"name": name})
        )[1]
        for name, srcs, flags in groups
    ])

def collect_runfiles(ctx):
    """Returns the `data` of the target and of everything below it."""
    return ctx.runfiles(files = ctx.files.data).merge_all([
        target[DefaultInfo].default_runfiles
        for target in ctx.attr.data + ctx.attr.deps
    ])
