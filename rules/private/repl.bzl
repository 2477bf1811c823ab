"""Tells a REPL where its sources are, and gives one a stand-in. stdlib/kiln/repl/sources.clj reads what this writes."""

load("@rules_cc//cc:defs.bzl", "CcInfo")
load(":labels.bzl", "is_bundled")
load(":paths.bzl", "ascii_path")
load(":providers.bzl", "CljInfo", "CljResourcesInfo", "CljVariantInfo", "unpacked")
load(":resources.bzl", "resource_names")

visibility("//...")

def _bundled_root(file):
    """Returns the folder below which a source of the standard library has its name. A stand-in has its own."""
    folder = file.short_path.removesuffix(file.owner.name)
    return folder + "src/" if file.owner.name.startswith("src/") else folder

def _write_resource(ctx, name, text):
    file = ctx.actions.declare_file("%s.repl/resources/kiln/repl/%s" % (ascii_path(ctx.label.name), name))
    ctx.actions.write(file, text)
    return file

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
    bundled = [file for file in sources if is_bundled(file.owner)]
    lines += [["bundled", root] for root in {_bundled_root(file): None for file in bundled}]
    lines += [["jars" if file.is_directory else "source", file.short_path] for file in sources if not is_bundled(file.owner)]
    lines += [
        ["resource", name, entry.file.short_path]
        for entry in resources.entries.to_list()
        if not entry.file.is_directory
        for name in resource_names(entry.file, entry)
    ]

    # Every `require` looks at these, so they are in a form that needs no parsing.
    stems = [file.short_path.removeprefix(_bundled_root(file)).removesuffix("." + file.extension) for file in bundled]
    files = [
        _write_resource(ctx, "manifest", "".join(["\t".join(line) + "\n" for line in lines])),
        _write_resource(ctx, "bundled", "\n".join([""] + stems + [""])),
    ]
    return CljResourcesInfo(
        entries = depset(
            [struct(file = file, holds_jars = False, roots = ()) for file in files],
            transitive = [resources.entries],
            order = "preorder",
        ),
        files = depset(files, transitive = [resources.files]),
    ), sources

def _fields(value):
    return {name: getattr(value, name) for name in dir(value) if name not in ["to_json", "to_proto"]}

def _taken(units):
    return [struct(**(_fields(unit) | {"stands_in": False})) if unit.stands_in else unit for unit in units]

def _taken_stand_in_impl(ctx):
    offered = ctx.attr.library[CljInfo]
    only = CljVariantInfo(**(_fields(offered.linked) | {
        "transitive_units": depset(_taken(offered.linked.transitive_units.to_list())),
        "units": _taken(offered.linked.units),
    }))
    return [ctx.attr.library[CcInfo], CljInfo(linked = only, open = only, resources = offered.resources)]

taken_stand_in = rule(
    implementation = _taken_stand_in_impl,
    doc = "Makes an ordinary library of a bundled one that is otherwise only offered in place of a jar.",
    attrs = {"library": attr.label(mandatory = True, providers = [CcInfo, CljInfo])},
    provides = [CcInfo, CljInfo],
)
