"""Makes the jars that the tests import."""

load("@rules_java//java/common:java_info.bzl", "JavaInfo")

def jar(name, out):
    """Packs the folder jars/NAME.

    Args:
      name: The target's name.
      out: The path of the jar.
    """
    folder = "jars/%s/" % name
    files = native.glob([folder + "**"])
    native.genrule(
        name = name,
        srcs = files,
        outs = [out],
        cmd = "$(execpath //tests/import:make_jar) '$@' " +
              " ".join(["%s $(execpath %s)" % (file.removeprefix(folder), file) for file in files]),
        tools = ["//tests/import:make_jar"],
    )

def _java_jar_impl(ctx):
    info = JavaInfo(output_jar = ctx.file.jar, compile_jar = ctx.file.jar, deps = [dep[JavaInfo] for dep in ctx.attr.deps])
    return [DefaultInfo(files = depset([ctx.file.jar])), info]

java_jar = rule(
    implementation = _java_jar_impl,
    doc = "Has the providers of a java_import, or of rules_jvm_external's jvm_import, and needs no JDK.",
    attrs = {
        "deps": attr.label_list(),
        "jar": attr.label(allow_single_file = True),
    },
)
