"""Tells a REPL where its sources are. stdlib/kiln/repl/sources.clj reads what this writes."""

load(":labels.bzl", "is_bundled")
load(":paths.bzl", "ascii_path")
load(":providers.bzl", "CljResourcesInfo", "unpacked")
load(":resources.bzl", "resource_names")

visibility("//...")

def describe_sources(ctx, transpiled, resources):
    """Declares the manifest: lines of a kind and its fields, with tabs between them.

    Args:
      ctx: The context of a clj_repl.
      transpiled: What `transpile` returned for it.
      resources: Its CljResourcesInfo.

    Returns:
      The resources with the manifest among them, and the list of sources for the runfiles.
    """
    sources = [unit.source for unit in unpacked(transpiled.transitive_units.to_list()) if unit.source != unit.interface]
    lines = [["repository", ctx.workspace_name], ["lenient", str(ctx.attr.lenient)]]
    lines += [
        ["bundled" if is_bundled(file.owner) else "jars" if file.is_directory else "source", file.short_path]
        for file in sources
    ]
    lines += [
        ["resource", name, entry.file.short_path]
        for entry in resources.entries.to_list()
        if not entry.file.is_directory
        for name in resource_names(entry.file, entry)
    ]

    manifest = ctx.actions.declare_file(ascii_path(ctx.label.name) + ".repl/resources/kiln/repl/manifest")
    ctx.actions.write(manifest, "".join(["\t".join(line) + "\n" for line in lines]))
    return CljResourcesInfo(
        entries = depset([struct(file = manifest, holds_jars = False, roots = ())], transitive = [resources.entries], order = "preorder"),
        files = depset([manifest], transitive = [resources.files]),
    ), sources
