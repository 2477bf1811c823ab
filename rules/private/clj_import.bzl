"""The clj_import rule."""

load("@rules_cc//cc:defs.bzl", "CcInfo")
load("@rules_java//java/common:java_info.bzl", "JavaInfo")
load(":clj_library.bzl", "build_library")
load(":compile.bzl", "BASE_ATTRS", "PUBLIC_RULE", "STDLIB_ATTRS", "stdlib_attr")
load(":labels.bzl", "repository_name")
load(":providers.bzl", "CljInfo", "CljLockedInfo")

visibility("//...")

def _jars(ctx):
    """Returns the class path, as a dict from each jar, or target of source folders, to whether it may not be compiled Clojure."""
    jars = {}
    for target in ctx.attr.jars:
        if CljLockedInfo in target:
            jars[target[CljLockedInfo].jar or target] = False
        else:
            jars |= {jar: True for jar in target[DefaultInfo].files.to_list()}
    for target in ctx.attr.jars:
        if JavaInfo in target:
            for jar in target[JavaInfo].transitive_runtime_jars.to_list():
                jars.setdefault(jar, False)
    return jars

def _folder_name(jar, taken):
    """Returns the name by which messages refer to a jar."""

    if type(jar) == "Target":
        stem = jar[CljLockedInfo].name.rpartition("/")[2]
    elif jar.basename == "downloaded" and jar.owner.workspace_name:
        stem = repository_name(jar.owner)  # http_file gives every file that name.
    else:
        stem = jar.basename.removesuffix(".jar")
    return "%s.%d.jar" % (stem, len(taken)) if stem + ".jar" in taken else stem + ".jar"

def unpack_jars(ctx):
    """Declares the action that checks the target's `jars` and unpacks them.

    Args:
      ctx: The context of a rule with the attributes in `IMPORT_ATTRS`.

    Returns:
      The folder that it fills.
    """
    jars = _jars(ctx)
    if not jars:
        fail("`jars` must give at least one file.")
    folder = ctx.actions.declare_directory(ctx.label.name + ".jars")
    args = ctx.actions.args().use_param_file("@%s").set_param_file_format("multiline")
    args.add("--output", folder.path)
    names = {}
    inputs = []
    for jar, is_named in jars.items():
        name = _folder_name(jar, names)
        names[name] = None
        if type(jar) == "Target":
            args.add("--folders", name)
            for entry, file in jar[CljLockedInfo].entries.items():
                args.add_all("--entry", [entry, file])
                inputs.append(file)
        else:
            args.add_all("--jar" if is_named else "--transitive-jar", [name, jar])
            inputs.append(jar)
    ctx.actions.run(
        executable = ctx.executable._transpiler,
        arguments = ["unpack", args],
        inputs = inputs,
        outputs = [folder],
        mnemonic = "CljUnpack",
        progress_message = "Unpacking the jars of %{label}",
    )
    return folder

def _clj_import_impl(ctx):
    return build_library(ctx, unpack_jars(ctx))

def _without(attrs, names):
    return {name: value for name, value in attrs.items() if name not in names}

IMPORT_ATTRS = _without(BASE_ATTRS, ["lenient", "srcs"]) | STDLIB_ATTRS | {
    "classes": attr.string_list(
        doc = "[Java classes](java-jars.md#what-is-compiled) to compile although no code names them, so that " +
              "`Class/forName` or `eval` can find them. `my.package.*` means every class in that package.",
    ),
    "jars": attr.label_list(
        allow_files = True,
        mandatory = True,
        doc = "Jars of Clojure source or of Java classes, in the order of a class path. Each is a file, a " +
              "[library from the lock file](build-files.md#libraries), or a Java target, which also brings the " +
              "jars of its dependencies.",
    ),
    "namespaces": attr.string_list(
        # An import needs some namespace to start from, and this one is compiled already.
        default = ["clojure.core"],
        allow_empty = False,
        doc = "The namespaces to compile, along with all that they require. Leave it out for a library that has only " +
              "Java classes or resources.",
    ),
    "_stdlib": stdlib_attr(["//stdlib/async"]),
}

clj_import = rule(
    implementation = _clj_import_impl,
    doc = "Compiles a [published library](libraries.md) from its jars, unchanged. Other targets list it in `deps`, " +
          "as they do a `clj_library`. It is always `lenient`.",
    attrs = IMPORT_ATTRS,
    provides = [CcInfo, CljInfo],
    **PUBLIC_RULE
)
