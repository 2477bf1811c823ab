"""The action that gathers the third-party notices of what a target links."""

load("//rules/toolchain:config.bzl", "is_pinned")
load("//third_party/notices:components.bzl", "LIBRARIES", "PINNED_TOOLCHAIN", "RUNTIME")
load(":cc_toolchain.bzl", "cc_configuration")
load(":labels.bzl", "label_text", "repository_name")
load(":providers.bzl", "CljInfo")

visibility("//...")

NOTICES_ATTRS = {"_notices": attr.label(default = "//third_party/notices:texts")}

_DEPENDENCY_ATTRS = ["deps", "implementation_deps"]

_JarsInfo = provider(
    doc = "The jars of the imports below a target.",
    fields = {"folders": "depset of File: the folders that `kiln unpack` has made."},
)

def _jar_folders(attrs, resources):
    """Returns the folders of a target, given its attributes and, if it has one, its CljResourcesInfo."""
    is_import = resources and hasattr(attrs, "jars")
    below = [getattr(attrs, name, []) for name in _DEPENDENCY_ATTRS]
    return depset(
        [entry.file for entry in resources.entries.to_list() if entry.holds_jars] if is_import else [],
        transitive = [dep[_JarsInfo].folders for deps in below if type(deps) == "list" for dep in deps if _JarsInfo in dep],
    )

def _jars_aspect_impl(target, ctx):
    return [_JarsInfo(folders = _jar_folders(ctx.rule.attr, target[CljInfo].resources if CljInfo in target else None))]

jars_aspect = aspect(
    implementation = _jars_aspect_impl,
    doc = "Finds the imports that a target links, also behind a cc_library, which passes no CljInfo on.",
    attr_aspects = _DEPENDENCY_ATTRS,
)

def _component_arguments(components, paths):
    words = []
    for title, summary, texts in components:
        words += ["--component", title, summary]
        for text in texts:
            words += ["--text", paths[text]]
    return words

def _library_arguments(library, paths):
    # The toolchain's libraries have been listed already.
    if library.workspace_name in ["", Label(":notices.bzl").workspace_name] or repository_name(library) == "kiln_llvm":
        return []
    if repository_name(library).startswith("kiln_") and library.name in LIBRARIES:
        return _component_arguments([LIBRARIES[library.name]], paths)
    return ["--missing", label_text(library)]

def gather_notices(ctx, linking_contexts, resources):
    """Declares the action that writes TARGET.notices.txt.

    Args:
      ctx: The context of a Clojure rule.
      linking_contexts: Those of all that the target links.
      resources: The target's CljResourcesInfo.

    Returns:
      A list of the file. The standard library, which has no `NOTICES_ATTRS`, gets an empty one.
    """
    if not hasattr(ctx.attr, "_notices"):
        return []
    output = ctx.actions.declare_file(ctx.label.name + ".notices.txt")
    paths = {file.basename: file.path for file in ctx.files._notices}
    args = ctx.actions.args().use_param_file("@%s").set_param_file_format("multiline")
    args.add("--label", label_text(ctx.label))
    args.add("--output", output)
    args.add_all(_component_arguments(RUNTIME, paths))

    toolchain, _ = cc_configuration(ctx)
    if is_pinned(toolchain):
        args.add_all(_component_arguments(PINNED_TOOLCHAIN, paths))
    else:
        args.add("--missing", "the C and C++ libraries of the toolchain of " + toolchain.compiler_executable)

    # A closure keeps the transitive set unexpanded until the action runs.
    args.add_all(
        depset(transitive = [context.linker_inputs for context in linking_contexts]),
        map_each = lambda linked: _library_arguments(linked.owner, paths),
        allow_closure = True,
    )
    jars = _jar_folders(ctx.attr, resources)
    args.add_all(jars, before_each = "--jars", expand_directories = False)
    ctx.actions.run(
        executable = ctx.executable._transpiler,
        arguments = ["notices", args],
        inputs = depset(ctx.files._notices, transitive = [jars]),
        outputs = [output],
        mnemonic = "CljNotices",
        progress_message = "Gathering the notices of %{label}",
    )
    return [output]
