"""The actions that run `kiln transpile`, `kiln pack`, `kiln link` and `kiln unsupported`."""

load(":binder.bzl", "add_binder")
load(":digests.bzl", "NO_DIGESTS", "declare_digests")
load(":labels.bzl", "label_text")
load(":paths.bzl", "ascii_path")
load(":resources.bzl", "collect_resources", "resource_arguments")

visibility("//...")

def _stem(ctx, name, source):
    """Returns the name, without an extension, of the files generated from `source`."""
    path = source.short_path.removesuffix("." + source.extension)
    if path.startswith("../"):
        path = "external/" + path.removeprefix("../")
    return ascii_path("%s.kiln/%s" % (name, path.removeprefix(ctx.label.package + "/")))

def _check_distinct_stems(ctx):
    sources = {}
    for source in ctx.files.srcs:
        first = sources.setdefault(_stem(ctx, "", source), source)
        if first != source:
            fail("%s and %s hold the same namespace. Remove one from srcs." % (first.short_path, source.short_path))

def _new_arguments(ctx):
    args = ctx.actions.args()
    args.use_param_file("@%s")
    args.set_param_file_format("multiline")
    args.add("--label", label_text(ctx.label))
    return args

def new_unit(ctx, source, interface, digest_folder = "", packed = ()):
    """Returns a unit of the target, as CljVariantInfo describes it."""
    return struct(
        source = source,
        interface = interface,
        digest_folder = digest_folder,
        packed = packed,
        stands_in = getattr(ctx.attr, "stands_in", False),
    )

def _unit_arguments(flag, unit):
    return [flag, unit.source.path, unit.interface.path] + (["--digested", unit.digest_folder] if unit.digest_folder else [])

def _dependency_arguments(unit):
    return _unit_arguments("--stand-in" if unit.stands_in else "--dependency", unit)

def _indirect_arguments(unit):
    return None if unit.stands_in else _unit_arguments("--indirect", unit)

def pack_units(ctx, units):
    """Declares the action that puts a bundled library's sources and interfaces in one file.

    Args:
      ctx: The context of a bundled library.
      units: Its units.

    Returns:
      The units that other targets take: only the pack, unless the library stands in for a jar.
    """
    if ctx.attr.stands_in:
        return units
    pack = ctx.actions.declare_file(ctx.label.name + ".pack")
    args = ctx.actions.args().use_param_file("@%s").set_param_file_format("multiline")
    args.add("--output", pack)
    args.add_all(units, map_each = _dependency_arguments)
    ctx.actions.run(
        executable = ctx.executable._transpiler,
        arguments = ["pack", args],
        inputs = _files_of(units),
        outputs = [pack],
        mnemonic = "CljPack",
        progress_message = "Packing the sources and interfaces of %{label}",
    )
    return [new_unit(ctx, pack, pack, packed = tuple(units))]

def _files_of(units):
    return [unit.source for unit in units] + [unit.interface for unit in units]

def _interface_arguments(unit):
    return None if unit.stands_in else ["--interface", unit.interface.path]

def _common_command(ctx, deps, flags, resources):
    """Returns the arguments and the inputs of a `kiln transpile`, but for those of its sources."""
    args = _new_arguments(ctx)
    args.add_all(flags)
    if not ctx.attr.passes:
        args.add("--no-passes")
    if ctx.var["COMPILATION_MODE"] == "dbg":
        args.add("--debug")
    args.add_all(ctx.attr.redefinable, before_each = "--redefinable")
    for name, value in ctx.attr.build_env.items():
        if not name or "=" in name:
            fail("build_env: %r is not a name for an environment variable" % name)
        if "\n" in name + value:
            fail("build_env: %r must not hold a line break" % name)
        args.add("--build-env", name + "=" + value)
    is_arm64 = ctx.target_platform_has_constraint(ctx.attr._arm64[platform_common.ConstraintValueInfo])
    args.add("--architecture", "aarch64" if is_arm64 else "amd64")
    args.add_all(resources.entries, map_each = resource_arguments)

    direct = {unit.interface: unit for dep in deps for unit in dep.units}
    args.add_all(direct.values(), map_each = _dependency_arguments)

    # A closure keeps the transitive set unexpanded until the action runs.
    args.add_all(
        depset(transitive = [dep.transitive_units for dep in deps]),
        map_each = lambda unit: None if unit.interface in direct else _indirect_arguments(unit),
        allow_closure = True,
    )
    return args, depset(transitive = [resources.files, add_binder(ctx, args)] + [dep.transitive_files for dep in deps])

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
    args, inputs = _common_command(ctx, deps, flags, collect_resources(ctx))
    if ctx.attr.lenient:
        args.add("--lenient")
    for source, stem in zip(ctx.files.srcs, output_stems):
        args.add_all("--source", [source, stem])
    return struct(arguments = ["transpile", args], inputs = depset(ctx.files.srcs, transitive = [inputs]))

def import_command(ctx, deps, unpacked_jars, output_folders, flags = []):
    """Describes a `kiln transpile` of the `namespaces` of an import.

    Args:
      ctx: The context of a rule with the attributes of a clj_import.
      deps: As for `transpile_command`.
      unpacked_jars: The folder that `kiln unpack` has made.
      output_folders: The paths of the folders for the code and for the interfaces.
      flags: Further flags for the transpiler.

    Returns:
      A struct of the command's `arguments` and its `inputs`.
    """
    args, inputs = _common_command(ctx, deps, flags + ["--lenient"], collect_resources(ctx, [unpacked_jars]))
    args.add_all("--jars", [unpacked_jars.path] + output_folders)
    args.add_all(ctx.attr.namespaces, before_each = "--namespace")
    args.add_all(ctx.attr.classes, before_each = "--class")
    return struct(arguments = ["transpile", args], inputs = inputs)

def _run_transpiler(ctx, name, deps, flags, extensions, mnemonic, unpacked_jars, further_outputs = [], compiles_classes = False, unused_inputs = None):
    """Transpiles the target, and returns for each extension a file for each source, or an import's one folder.

    If the target has sources and `compiles_classes`, a folder for the class files that they reach comes last.
    With a file for the list of `unused_inputs`, it depends on digests in place of the files that they cover.
    """
    if unpacked_jars:
        outputs = [[ctx.actions.declare_directory("%s.kiln/units%s" % (ascii_path(name), extension))] for extension in extensions]
        command = import_command(ctx, deps, unpacked_jars, [folders[0].path for folders in outputs], flags)
    else:
        outputs = [
            [ctx.actions.declare_file(_stem(ctx, name, source) + extension) for source in ctx.files.srcs]
            for extension in extensions
        ]
        stems = [file.path.removesuffix(extensions[0]) for file in outputs[0]]
        if stems and compiles_classes:
            folders = [
                ctx.actions.declare_directory("%s.classes/units%s" % (ascii_path(name), extension.replace("json", "interfaces")))
                for extension in extensions
            ]
            outputs = [files + [folder] for files, folder in zip(outputs, folders)]
            flags = flags + ["--class-folders"] + [folder.path for folder in folders]
        command = transpile_command(ctx, deps, stems, flags)
    inputs = command.inputs
    if unused_inputs:
        digests = [dep.direct_digests for dep in deps] + [dep.transitive_digests for dep in deps]
        inputs = depset(transitive = [inputs] + digests)
    if outputs[0]:
        ctx.actions.run(
            executable = ctx.executable._transpiler,
            arguments = command.arguments,
            inputs = inputs,
            outputs = [file for files in outputs for file in files] + further_outputs,
            unused_inputs_list = unused_inputs,
            mnemonic = mnemonic,
            progress_message = "Transpiling %{label}",
        )
    return outputs

def _declare_overflow(ctx, name):
    """Returns a list of the folder for the further files of very large units, or an empty one."""

    # Bazel puts no quotes around the files of a folder when it links them.
    is_plain = all([letter.isalnum() or letter in "/._-+" for letter in (ctx.label.package + name).elems()])
    return [ctx.actions.declare_directory(name + ".overflow/units.cc")] if is_plain else []

def transpile(ctx, name, deps, flags, unpacked_jars = None, has_dependents = False):
    """Declares the actions that turn the target's sources into C++ and, on demand, into IR.

    Args:
      ctx: The context of a rule with the attributes in `TRANSPILE_ATTRS`.
      name: Names the folder of outputs. Each variant of a target has its own.
      deps: The CljVariantInfo of each target whose namespaces the sources may require.
      flags: Further flags for the transpiler.
      unpacked_jars: For an import, the folder that `kiln unpack` has made.
      has_dependents: Whether it is a library.

    Returns:
      A struct of the lists of files `generated_cc`, `ir` and `report`, and of the fields that a
      CljVariantInfo has, but for `linking_context`.
    """
    if not unpacked_jars:
        _check_distinct_stems(ctx)
    sources = [unpacked_jars] if unpacked_jars else ctx.files.srcs
    unsupported = [ctx.actions.declare_file(name + ".unsupported")] if sources else []
    has_jars_below = any([dep.has_jars for dep in deps])
    is_bundled = "--bundled" in flags
    is_edited = sources and not unpacked_jars and not is_bundled
    digests = declare_digests(ctx, name) if is_edited and has_dependents else NO_DIGESTS

    # An import may write into its code a mistake that it meets in a dependency, with the line.
    unused_inputs = ctx.actions.declare_file(ascii_path(name) + ".unused_inputs") if is_edited else None
    overflow = _declare_overflow(ctx, name) if is_edited else []
    further_flags = [word for file in unsupported for word in ["--unsupported", file.path]]
    further_flags += [word for folder in overflow for word in ["--overflow", folder.path]]
    further_flags += ["--digests", digests.folder] if digests.folder else []
    further_flags += ["--unused-inputs", unused_inputs.path] if unused_inputs else []
    generated_cc, interfaces = _run_transpiler(
        ctx,
        name,
        deps,
        flags + further_flags,
        [".cc", ".interfaces" if unpacked_jars else ".json"],
        "CljTranspile",
        unpacked_jars,
        unsupported + overflow + digests.for_all + digests.for_direct + ([unused_inputs] if unused_inputs else []),
        compiles_classes = has_jars_below,
        unused_inputs = unused_inputs,
    )
    ir, report = _run_transpiler(ctx, name, deps, flags + ["--ir"], [".edn", ".txt"], "CljPrintIr", unpacked_jars, compiles_classes = has_jars_below)
    units = [new_unit(ctx, source, interface, digests.folder) for source, interface in zip(sources, interfaces)]
    if is_bundled:
        units = pack_units(ctx, units)
    classes = [new_unit(ctx, folder, folder) for folder in interfaces[len(sources):]]
    return struct(
        generated_cc = generated_cc + overflow,
        ir = ir,
        report = report,
        units = units,
        **transitive_fields(units + classes, unsupported, deps, [] if is_bundled else report, digests)
    )

def transitive_fields(units, unsupported, deps, reports = [], digests = NO_DIGESTS):
    """Returns the fields of a CljVariantInfo but for `linking_context` and `units`, given a target's own files and its dependencies."""
    return {
        "direct_digests": depset(digests.for_direct),
        "has_jars": any([unit.source.is_directory for unit in units] + [dep.has_jars for dep in deps]),
        "transitive_digests": depset(digests.for_all, transitive = [dep.transitive_digests for dep in deps]),
        "transitive_files": depset(_files_of(units), transitive = [dep.transitive_files for dep in deps]),
        "transitive_reports": depset(reports, transitive = [dep.transitive_reports for dep in deps]),
        "transitive_units": depset(units, transitive = [dep.transitive_units for dep in deps]),
        "transitive_unsupported": depset(unsupported, transitive = [dep.transitive_unsupported for dep in deps]),
    }

def transpile_exports(ctx, name, deps):
    """Declares the action that writes a header and a unit for each source's exports, and returns the two lists."""
    return _run_transpiler(ctx, name, deps, ["--exports"], [".kiln.h", ".cc"], "CljExport", unpacked_jars = None)

def _list_unsupported(ctx, transpiled, main = None):
    """Declares the action that lists the uses of what Kiln lacks: all, or those that the -main of `main` can reach."""
    output = ctx.actions.declare_file(ctx.label.name + (".reachable.txt" if main else ".unsupported.txt"))
    args = ctx.actions.args().use_param_file("@%s").set_param_file_format("multiline")
    args.add("--output", output)
    args.add_all(["--reachable-from", main] if main else [])
    args.add_all(transpiled.transitive_unsupported, before_each = "--target")
    ctx.actions.run(
        executable = ctx.executable._transpiler,
        arguments = ["unsupported", args],
        inputs = transpiled.transitive_unsupported,
        outputs = [output],
        mnemonic = "CljListUnsupported",
        progress_message = "Listing the unsupported host calls of %{label}",
    )
    return [output]

def _rank_reports(ctx, transpiled):
    """Declares the action that ranks all of a program's reports, if it has a profile."""
    profile = getattr(ctx.file, "profile", None)
    if not profile:
        return []
    output = ctx.actions.declare_file(ctx.label.name + ".report.txt")
    args = ctx.actions.args().use_param_file("@%s").set_param_file_format("multiline")
    args.add("--output", output).add("--profile", profile)
    args.add_all(transpiled.transitive_reports, before_each = "--report")
    ctx.actions.run(
        executable = ctx.executable._transpiler,
        arguments = ["rank", args],
        inputs = depset([profile], transitive = [transpiled.transitive_reports]),
        outputs = [output],
        mnemonic = "CljRankReports",
        progress_message = "Ranking the optimisation reports of %{label}",
    )
    return [output]

def output_groups(ctx, transpiled, notices, generated_cc = None, headers = []):
    """Returns the OutputGroupInfo of a target, given what `transpile` returned for it."""
    main = getattr(ctx.attr, "main", None)
    reachable = _list_unsupported(ctx, transpiled, main) if main else []
    return OutputGroupInfo(
        _validation = reachable,  # So every build of a binary shows the warning, and its link need not wait.
        generated_cc = generated_cc or transpiled.generated_cc,
        headers = headers,
        ir = transpiled.ir,
        notices = notices,
        reachable = reachable,
        report = transpiled.report + _rank_reports(ctx, transpiled),
        unsupported = _list_unsupported(ctx, transpiled),
    )

def link_command(ctx, transpiled, main, output_path, tested_units = [], is_repl = False):
    """Describes a `kiln link`, which checks a whole program and writes its main().

    Args:
      ctx: The context of a rule with the attributes in `TRANSPILE_ATTRS`.
      transpiled: What `transpile` returned for the program's own target.
      main: The name of the namespace whose `-main` starts the program, or None for a library
        that C++ code depends on.
      output_path: The path of the C++ file to write.
      tested_units: In a test, the units whose tests the runner is to run.
      is_repl: Whether the program links //repl, which main() is to prepare.

    Returns:
      A struct of the command's `arguments` and its `inputs`.
    """
    args = _new_arguments(ctx)
    args.add_all(["--library"] if main == None else ["--main", main])
    args.add("--output", output_path)
    args.add_all(transpiled.transitive_units, map_each = _interface_arguments)
    args.add_all([unit.interface for unit in tested_units], before_each = "--test")
    if is_repl:
        args.add("--repl")
    return struct(arguments = ["link", args], inputs = transpiled.transitive_files)

def generate_main(ctx, transpiled, main, tested_units = [], is_repl = False):
    """Declares the action that runs a `link_command`.

    Args:
      ctx: As for `link_command`.
      transpiled: As for `link_command`.
      main: As for `link_command`.
      tested_units: As for `link_command`.
      is_repl: As for `link_command`.

    Returns:
      The generated C++ file.
    """

    # Beside the folder of transpiled files, where no source's name can collide with it.
    output = ctx.actions.declare_file(ascii_path(ctx.label.name) + ".main.cc")
    command = link_command(ctx, transpiled, main, output.path, tested_units, is_repl)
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
    "build_env": attr.string_dict(
        doc = "The environment variables that [macros see](rules.md#what-a-macro-sees) while this target is built. " +
              "They see no others.",
    ),
    "lenient": attr.bool(
        doc = "If `True`, a call with the wrong number of arguments, a missing namespace, and an unsupported Java " +
              "class or member do not fail the build. Each throws when it is reached, the last a `LinkageError`.",
    ),
    "passes": attr.bool(
        default = True,
        doc = "`False` turns Kiln's optimisation passes off. The program must behave the same either way, so use " +
              "this to check whether a pass has a bug.",
    ),
    "redefinable": attr.string_list(
        doc = "Vars that other targets may [redefine](rules.md#redefining-vars), each written `namespace/name`. List " +
              "this target's own vars, or those of a dependency that it uses. This target then calls them through " +
              "the var.",
    ),
    "resource_roots": attr.string_list(
        doc = "More folders that [resource names](rules.md#resources) are relative to, like the `:paths` of a " +
              "`deps.edn`. Each is relative to the package, or is written `//folder`.",
    ),
    "resources": attr.label_list(
        allow_files = True,
        doc = "Files to embed in the executable. `clojure.java.io/resource` finds them [by name](rules.md#resources).",
    ),
    "srcs": attr.label_list(
        allow_files = [".clj", ".cljc"],
        doc = "The `.clj` and `.cljc` files, in any order. A file's path must end in the path of its namespace: " +
              "`shop.tax-rules` can be in `src/shop/tax_rules.clj`. A `data_readers.clj` gives reader tags to this " +
              "target and to those that depend on it.",
    ),
    "_arm64": attr.label(default = "@platforms//cpu:aarch64"),
    "_transpiler": attr.label(
        default = "//rules/private:transpiler",
        executable = True,
        cfg = "target",  # The target itself moves to the execution platform.
    ),
}
