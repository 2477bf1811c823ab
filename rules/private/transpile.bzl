"""The actions that run `kiln transpile` and `kiln link`."""

load(":resources.bzl", "collect_resources", "resource_arguments")

visibility("//...")

def _stem(ctx, name, source):
    """Returns the name, without an extension, of the files generated from `source`."""
    path = source.short_path.removesuffix("." + source.extension)
    if path.startswith("../"):
        path = "external/" + path.removeprefix("../")
    return "%s.kiln/%s" % (name, path.removeprefix(ctx.label.package + "/"))

def _check_distinct_stems(ctx):
    sources = {}
    for source in ctx.files.srcs:
        first = sources.setdefault(_stem(ctx, "", source), source)
        if first != source:
            fail("%s and %s hold the same namespace. Remove one from srcs." % (first.short_path, source.short_path))

def _label(ctx):
    """Returns the target's label as a user writes it."""
    label = str(ctx.label)
    return label if ctx.label.workspace_name else label.lstrip("@")

def _new_arguments(ctx):
    args = ctx.actions.args()
    args.use_param_file("@%s")
    args.set_param_file_format("multiline")
    args.add("--label", _label(ctx))
    return args

def _dependency_arguments(unit):
    return ["--dependency", unit.source.path, unit.interface.path]

def _indirect_arguments(unit):
    return ["--indirect", unit.source.path, unit.interface.path]

def _interface_arguments(unit):
    return ["--interface", unit.interface.path]

def transpile_command(ctx, deps, output_stems, flags = []):
    """Describes a `kiln transpile` of the target's sources.

    Args:
      ctx: The context of a rule with the attributes in `TRANSPILE_ATTRS`.
      deps: The CljVariantInfo of each target whose namespaces the sources may require.
      output_stems: For each source, the path of its outputs without an extension.
      flags: Further flags for the transpiler.

    Returns:
      A struct of the command's `arguments` and its `inputs`.
    """
    args = _new_arguments(ctx)
    args.add_all(flags)
    if ctx.attr.lenient:
        args.add("--lenient")
    if not ctx.attr.passes:
        args.add("--no-passes")
    args.add_all(ctx.attr.redefinable, before_each = "--redefinable")
    for source, stem in zip(ctx.files.srcs, output_stems):
        args.add_all("--source", [source, stem])
    resources = collect_resources(ctx)
    args.add_all(resources.entries, map_each = resource_arguments)

    direct = {unit.interface: unit for dep in deps for unit in dep.units}
    args.add_all(direct.values(), map_each = _dependency_arguments)

    # A closure keeps the transitive set unexpanded until the action runs.
    args.add_all(
        depset(transitive = [dep.transitive_units for dep in deps]),
        map_each = lambda unit: None if unit.interface in direct else _indirect_arguments(unit),
        allow_closure = True,
    )
    return struct(
        arguments = ["transpile", args],
        inputs = depset(ctx.files.srcs, transitive = [resources.files] + [dep.transitive_files for dep in deps]),
    )

def _run_transpiler(ctx, name, deps, flags, extensions, mnemonic):
    """Transpiles the sources, and returns a list of files, one a source, for each extension."""
    outputs = [
        [ctx.actions.declare_file(_stem(ctx, name, source) + extension) for source in ctx.files.srcs]
        for extension in extensions
    ]
    if ctx.files.srcs:
        stems = [file.path.removesuffix(extensions[0]) for file in outputs[0]]
        command = transpile_command(ctx, deps, stems, flags)
        ctx.actions.run(
            executable = ctx.executable._transpiler,
            arguments = command.arguments,
            inputs = command.inputs,
            outputs = [file for files in outputs for file in files],
            mnemonic = mnemonic,
            progress_message = "Transpiling %{label}",
        )
    return outputs

def transpile(ctx, name, deps, flags):
    """Declares the actions that turn the target's sources into C++ and, on demand, into IR.

    Args:
      ctx: The context of a rule with the attributes in `TRANSPILE_ATTRS`.
      name: Names the folder of outputs. Each variant of a target has its own.
      deps: The CljVariantInfo of each target whose namespaces the sources may require.
      flags: Further flags for the transpiler.

    Returns:
      A struct of the lists of files `generated_cc`, `ir` and `report`, and of the `units`,
      `transitive_units` and `transitive_files` that a CljVariantInfo has.
    """
    _check_distinct_stems(ctx)
    generated_cc, interfaces = _run_transpiler(ctx, name, deps, flags, [".cc", ".json"], "CljTranspile")
    ir, report = _run_transpiler(ctx, name, deps, flags + ["--ir"], [".edn", ".txt"], "CljPrintIr")
    units = [
        struct(source = source, interface = interface)
        for source, interface in zip(ctx.files.srcs, interfaces)
    ]
    return struct(
        generated_cc = generated_cc,
        ir = ir,
        report = report,
        transitive_files = depset(ctx.files.srcs + interfaces, transitive = [dep.transitive_files for dep in deps]),
        transitive_units = depset(units, transitive = [dep.transitive_units for dep in deps]),
        units = units,
    )

def link_command(ctx, transpiled, main, output_path, tested_units = []):
    """Describes a `kiln link`, which checks a whole program and writes its main().

    Args:
      ctx: The context of a rule with the attributes in `TRANSPILE_ATTRS`.
      transpiled: What `transpile` returned for the program's own target.
      main: The name of the namespace whose `-main` starts the program.
      output_path: The path of the C++ file to write.
      tested_units: In a test, the units whose tests the runner is to run.

    Returns:
      A struct of the command's `arguments` and its `inputs`.
    """
    args = _new_arguments(ctx)
    args.add("--main", main)
    args.add("--output", output_path)
    args.add_all(transpiled.transitive_units, map_each = _interface_arguments)
    args.add_all([unit.interface for unit in tested_units], before_each = "--test")
    return struct(arguments = ["link", args], inputs = transpiled.transitive_files)

def generate_main(ctx, transpiled, main, tested_units):
    """Declares the action that runs a `link_command`.

    Args:
      ctx: As for `link_command`.
      transpiled: As for `link_command`.
      main: As for `link_command`.
      tested_units: As for `link_command`.

    Returns:
      The generated C++ file.
    """

    # Beside the folder of transpiled files, where no source's name can collide with it.
    output = ctx.actions.declare_file(ctx.label.name + ".main.cc")
    command = link_command(ctx, transpiled, main, output.path, tested_units)
    ctx.actions.run(
        executable = ctx.executable._transpiler,
        arguments = command.arguments,
        inputs = command.inputs,
        outputs = [output],
        mnemonic = "CljMain",
        progress_message = "Writing the entry point of %{label}",
    )
    return output

TRANSPILE_ATTRS = {
    "lenient": attr.bool(
        doc = "Makes a wrong-arity call, a missing namespace or an unsupported host member throw " +
              "when it is reached, where it would otherwise fail the build.",
    ),
    "passes": attr.bool(
        default = True,
        doc = "Whether the optimisation passes run. The program means the same either way.",
    ),
    "redefinable": attr.string_list(
        doc = "Vars that this target defines or uses, as `namespace/name`, that other targets may redefine.",
    ),
    "resources": attr.label_list(
        allow_files = True,
        doc = "Files to embed in the executable, which `clojure.java.io/resource` finds by name.",
    ),
    "srcs": attr.label_list(
        allow_files = [".clj", ".cljc"],
        doc = "The source files, in any order. A file's path ends in the path of its namespace.",
    ),
    "_transpiler": attr.label(
        default = "//rules/private:transpiler",
        executable = True,
        cfg = "target",  # The alias itself chooses between this configuration and the host's.
    ),
}
