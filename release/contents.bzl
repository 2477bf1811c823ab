"""Lays out the built files of a release, where rules/private/prebuilt.bzl looks for them."""

load("@rules_cc//cc:defs.bzl", "CcInfo")
load("//rules/private:optimized.bzl", "STANDARD_OPTIONS", "standard_configuration")
load("//rules/private:prebuilt.bzl", "RELEASED_TAG", "built_path")
load("//rules/private:providers.bzl", "CljInfo", "unpacked")
load("//rules/toolchain:config.bzl", "CPUS")
load("//third_party:sources.bzl", "ARCHIVES", "CONDA_PACKAGES", "JARS", "NOT_RELEASED")

_BuiltInfo = provider(
    doc = "The released outputs of a library and of those below it.",
    fields = {"files": "depset of pairs of a path below the folder of a CPU, and its File."},
)

_EDGES = ["actual", "deps", "implementation_deps"]

def _own_files(target):
    """Returns the pairs for a library's archive and, for Clojure, what the transpiler reads of it."""
    archives = [
        library.static_library
        for linker_input in target[CcInfo].linking_context.linker_inputs.to_list()
        if linker_input.owner == target.label
        for library in linker_input.libraries
    ]
    files = [(built_path(target.label, "." + archive.extension), archive) for archive in archives]
    if CljInfo in target:
        variant = target[CljInfo].linked
        unsupported = [file for file in variant.transitive_unsupported.to_list() if file.owner == target.label]
        for file in [unit.interface for unit in unpacked(variant.units)] + unsupported:
            path = file.short_path.removeprefix("%s/%s" % (target.label.package, target.label.name))
            files.append((built_path(target.label, ".transpiled/" + path.removeprefix(".kiln/")), file))
    return files

def _built_files_impl(target, ctx):
    below = []
    for edge in _EDGES:
        value = getattr(ctx.rule.attr, edge, [])
        below += [dep[_BuiltInfo].files for dep in (value if type(value) == "list" else [value])]
    return [_BuiltInfo(files = depset(_own_files(target) if RELEASED_TAG in ctx.rule.attr.tags else [], transitive = below))]

_built_files = aspect(implementation = _built_files_impl, attr_aspects = _EDGES)

def _to_each_cpu_impl(_settings, _attr):
    return {cpu: standard_configuration(cpu) for cpu in CPUS}

_to_each_cpu = transition(implementation = _to_each_cpu_impl, inputs = [], outputs = STANDARD_OPTIONS)

def _release_contents_impl(ctx):
    files = {("tools", built_path(tool.label)): tool[DefaultInfo].files_to_run.executable for tool in ctx.attr.tools}
    for cpu, libraries in ctx.split_attr.libraries.items():
        files |= {(cpu, path): file for library in libraries for path, file in library[_BuiltInfo].files.to_list()}

    outputs = []
    for (folder, path), file in files.items():
        outputs.append(ctx.actions.declare_file("contents/built/%s/%s" % (folder, path)))
        ctx.actions.symlink(output = outputs[-1], target_file = file)

    index = ctx.actions.declare_file("contents/index.bzl")
    paths = sorted({path: None for _, path in files})
    ctx.actions.write(index, '"""The built files of this release."""\n\nBUILT = %s\n' % json.encode_indent(paths))

    repositories = ctx.actions.declare_file("repositories.txt")
    names = [name for name in ARCHIVES.keys() + CONDA_PACKAGES.keys() + JARS if name not in NOT_RELEASED]
    ctx.actions.write(repositories, "".join([name + "\n" for name in names]))
    return [DefaultInfo(files = depset(outputs + [index, repositories]))]

release_contents = rule(
    implementation = _release_contents_impl,
    doc = "Fills the folder `contents`, and lists the repositories to pack in repositories.txt.",
    attrs = {
        "libraries": attr.label_list(aspects = [_built_files], cfg = _to_each_cpu),
        "tools": attr.label_list(doc = "Targets of the macro `tool`."),
    },
)
