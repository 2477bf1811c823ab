"""Links a program as a whole, to train it or to optimise it by a profile. transpiler/whole_program does the work."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load("//rules/toolchain:config.bzl", "SANITIZERS", "is_pinned")
load(":cc_toolchain.bzl", "CC_TOOLCHAIN_ATTRS")
load(":compile.bzl", "PUBLIC_RULE", "cc_arguments")
load(":pinning.bzl", "pin")

visibility("//...")

ProgramInfo = provider(
    doc = "What a clj_binary is linked from, and runs with.",
    fields = {
        "linking_contexts": "list: its libraries.",
        "objects": "CcCompilationOutputs: its own code.",
        "plain": "File: the executable that an ordinary link makes of those.",
        "runfiles": "Its runfiles, without the executable.",
    },
)

_PLUGIN_ATTRS = {"_whole_program": attr.label(default = "//transpiler/whole_program", executable = True, cfg = "target")}

PROFILE_ATTRS = _PLUGIN_ATTRS | {
    "profile": attr.label(
        allow_single_file = True,
        doc = "A [profile](profiles.md) that the target `NAME.train` has written. Kiln uses it to optimise the " +
              "program, its libraries and the runtime.",
    ),
}

# Machine code is made in this many parts at once. A fixed number gives the same binary on any machine.
_PARTS = 8

_NEEDS_TOOLCHAIN = "Profiles need the C++ toolchain that comes with Kiln, and this build uses another."
_NEEDS_OPTIMIZATION = "A program is trained as it is optimised. Leave out -c dbg, coverage and the sanitizers."

def _is_for_inspection(ctx):
    """Says whether the build is one whose code must stay as it was written."""
    has_sanitizer = any([name in ctx.features for name in SANITIZERS])
    return has_sanitizer or ctx.var["COMPILATION_MODE"] == "dbg" or ctx.configuration.coverage_enabled

def _escaped(path):
    for character, code in {"%": "%25", "(": "%28", ")": "%29", ",": "%2C", ";": "%3B"}.items():
        path = path.replace(character, code)
    return path

def _link_whole(ctx, cc, program, step, path, inputs = [], libraries = []):
    plugin = ctx.executable._whole_program
    return cc_common.link(
        compilation_outputs = program.objects,
        linking_contexts = program.linking_contexts + libraries,
        link_deps_statically = True,
        additional_inputs = inputs + [plugin, program.plain],
        user_link_flags = ["-Wl," + flag for flag in [
            "--fat-lto-objects",
            "--lto=full",
            "--lto-partitions=%d" % _PARTS,
            # Blocks are ordered so that few jumps are taken. LLVM's own limit for inlining, three
            # times this one, makes slower code, and takes longer.
            "-mllvm,-enable-ext-tsp-block-placement",
            "-mllvm,-hot-callsite-threshold=1000",
            "--load-pass-plugin=" + plugin.path,
            "--lto-newpm-passes=%s<%s;%s>" % (step, _escaped(path), _escaped(program.plain.path)),
        ]],
        **cc
    ).executable

def link_program(ctx, cc, objects, linking_contexts, runfiles):
    """Links a program, by its `profile` if it has one.

    Args:
      ctx: The context of the program's rule.
      cc: What cc_arguments gives for it.
      objects: Its own code.
      linking_contexts: Its libraries.
      runfiles: Its runfiles, without the executable.

    Returns:
      The executable, and a ProgramInfo.
    """
    profile = None if _is_for_inspection(ctx) else getattr(ctx.file, "profile", None)
    if profile and not is_pinned(cc["cc_toolchain"]):
        fail(_NEEDS_TOOLCHAIN)
    plain = cc_common.link(
        compilation_outputs = objects,
        linking_contexts = linking_contexts,
        link_deps_statically = True,
        **(cc | {"name": cc["name"] + (".without_profile" if profile else "")})
    ).executable
    program = ProgramInfo(linking_contexts = linking_contexts, objects = objects, plain = plain, runfiles = runfiles)
    return _link_whole(ctx, cc, program, "kiln-optimize", profile.path, [profile]) if profile else plain, program

# A query of a whole package analyzes this target too, so it may fail only when it is built.
def _refuse(ctx, message):
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.run_shell(command = 'echo "$1" >&2; exit 1', arguments = [message], outputs = [executable], mnemonic = "CljTrain")
    return [DefaultInfo(executable = executable)]

def _clj_training_impl(ctx):
    cc = cc_arguments(ctx, ctx.label.name)
    if not is_pinned(cc["cc_toolchain"]):
        return _refuse(ctx, _NEEDS_TOOLCHAIN)
    if _is_for_inspection(ctx):
        return _refuse(ctx, _NEEDS_OPTIMIZATION)
    binary = ctx.attr.binary
    program = binary[ProgramInfo]
    destination = "/".join([part for part in [binary.label.package, binary.label.name + ".profile"] if part])
    counting = ctx.attr._training[0][CcInfo].linking_context
    executable = _link_whole(ctx, cc, program, "kiln-train", destination, libraries = [counting])
    return [
        DefaultInfo(executable = executable, runfiles = program.runfiles),
        RunEnvironmentInfo(environment = binary[RunEnvironmentInfo].environment),
    ]

clj_training = rule(
    implementation = _clj_training_impl,
    doc = "A clj_binary that counts what it does, and writes its profile as it ends.",
    attrs = CC_TOOLCHAIN_ATTRS | _PLUGIN_ATTRS | {
        "binary": attr.label(mandatory = True, providers = [ProgramInfo]),
        "_training": attr.label(default = "//runtime/training", cfg = pin),
    },
    executable = True,
    **PUBLIC_RULE
)
