"""The names of resources, and the action that embeds them in a program."""

load(":paths.bzl", "ascii_path", "path_from_package")
load(":providers.bzl", "CljInfo", "CljResourcesInfo")

visibility("//...")

# The folders that Clojure projects put on the class path.
_ROOTS = ["resources", "dev-resources", "test-resources", "src", "test"]

def resource_names(file, entry):
    """Returns the file's path below its repository, its package and each root that holds it.

    Args:
      file: A file among the resources.
      entry: The one of the `entries` of a CljResourcesInfo that it is, or is in.

    Returns:
      A list of strings.
    """
    path = file.short_path
    if path.startswith("../"):
        path = path.split("/", 2)[2]
    parts = path.split("/")
    names = [path, path.removeprefix(entry.file.owner.package + "/")]
    names += [path.removeprefix(root + "/") for root in entry.roots]
    names += ["/".join(parts[i + 1:]) for i, part in enumerate(parts[:-1]) if part in _ROOTS]
    return {name: None for name in names}.keys()

def collect_resources(ctx, unpacked_jars = []):
    """Returns the CljResourcesInfo of the target's `resources`, its jars if it has any, and its `deps`."""
    below = [dep[CljInfo].resources for dep in ctx.attr.deps if CljInfo in dep]
    roots = tuple([path_from_package(ctx.label.package, root) for root in ctx.attr.resource_roots])
    return CljResourcesInfo(
        entries = depset(
            [struct(file = file, holds_jars = False, roots = roots) for file in ctx.files.resources] +
            [struct(file = folder, holds_jars = True) for folder in unpacked_jars],
            transitive = [resources.entries for resources in below],
            order = "preorder",
        ),
        files = depset(ctx.files.resources + unpacked_jars, transitive = [resources.files for resources in below]),
    )

def resource_arguments(entry, expander):
    """Returns the transpiler's arguments for one of the `entries` of a CljResourcesInfo.

    Args:
      entry: The entry.
      expander: Lists the files of a generated folder, which are known only once the action runs.

    Returns:
      A list of strings.
    """
    if entry.holds_jars:
        return ["--jar-resources", entry.file.path]
    return [
        word
        for file in expander.expand(entry.file)
        for name in resource_names(file, entry)
        for word in ["--resource", name, file.path]
    ]

def embed_resources(ctx, resources):
    """Declares the action that writes a program's resources as C++.

    Args:
      ctx: The context of a rule with the attributes in `TRANSPILE_ATTRS`.
      resources: The program's CljResourcesInfo.

    Returns:
      A list of the generated file, or an empty one if there are no resources.
    """
    if not resources.files:
        return []
    output = ctx.actions.declare_file(ascii_path(ctx.label.name) + ".resources.cc")
    args = ctx.actions.args().use_param_file("@%s").set_param_file_format("multiline")
    args.add("--output", output)
    args.add_all(resources.entries, map_each = resource_arguments)
    ctx.actions.run(
        executable = ctx.executable._transpiler,
        arguments = ["embed", args],
        inputs = resources.files,
        outputs = [output],
        mnemonic = "CljEmbed",
        progress_message = "Embedding the resources of %{label}",
    )
    return [output]
