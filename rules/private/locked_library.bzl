"""The rule that gives a library of a lock to the `jars` of a clj_import."""

load(":providers.bzl", "CljLockedInfo")

# The repositories of a lock load this.
visibility("public")

# The folder of a library's repository that holds what a jar of it would.
ENTRIES = "entries"

def _locked_library_impl(ctx):
    return [
        DefaultInfo(files = depset(ctx.files.jar + ctx.files.entries)),
        CljLockedInfo(
            name = ctx.attr.library,
            jar = ctx.file.jar,
            entries = {file.owner.name.removeprefix(ENTRIES + "/"): file for file in ctx.files.entries},
        ),
    ]

locked_library = rule(
    implementation = _locked_library_impl,
    attrs = {
        "entries": attr.label_list(allow_files = True, doc = "The files of its source folders, if it has no jar."),
        "jar": attr.label(allow_single_file = True),
        "library": attr.string(mandatory = True, doc = "Its name in the lock."),
    },
)
