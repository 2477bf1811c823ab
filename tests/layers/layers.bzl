"""Lists the files and the declared dependencies of each layer of the runtime."""

_LayersInfo = provider(
    doc = "What the layers at and below a target consist of.",
    fields = {
        "facts": "depset of lines: a kind, a layer's package, and a file or another package.",
        "files": "depset of the Files that those name.",
    },
)

def _is_layer(label):
    return label.package.startswith("runtime/")

def _describe_impl(target, ctx):
    below = getattr(ctx.rule.attr, "actual" if ctx.rule.kind == "_optimized_library" else "deps", [])
    facts = []
    files = []
    if ctx.rule.kind == "cc_library" and _is_layer(target.label):
        layer = target.label.package
        sources = ctx.rule.files.srcs + ctx.rule.files.hdrs
        archives = target[DefaultInfo].files.to_list()
        facts += ["source %s %s" % (layer, file.short_path) for file in sources]
        facts += ["archive %s %s" % (layer, file.short_path) for file in archives]
        facts += ["dep %s %s" % (layer, dep.label.package) for dep in below if _is_layer(dep.label)]
        files = sources + archives
    return [_LayersInfo(
        facts = depset(facts, transitive = [dep[_LayersInfo].facts for dep in below]),
        files = depset(files, transitive = [dep[_LayersInfo].files for dep in below]),
    )]

_describe = aspect(implementation = _describe_impl, attr_aspects = ["actual", "deps"])

def _layers_impl(ctx):
    info = ctx.attr.library[_LayersInfo]
    facts = ctx.actions.declare_file(ctx.label.name + ".txt")
    ctx.actions.write(facts, "".join([line + "\n" for line in info.facts.to_list()]))
    return [DefaultInfo(files = depset([facts]), runfiles = ctx.runfiles(transitive_files = info.files))]

layers = rule(
    implementation = _layers_impl,
    doc = "Writes the facts to a file, with the files that they name as its runfiles.",
    attrs = {"library": attr.label(aspects = [_describe])},
)
