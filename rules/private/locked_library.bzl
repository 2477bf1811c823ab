"""The rule that gives a library of a lock to the `jars` of a clj_import."""

load(":providers.bzl", "CljLockedInfo")

# The repositories of a lock load this.
visibility("public")

# The folder of a library's repository that holds what a jar of it would.
ENTRIES = "entries"

# A label cannot have a colon, and a BUILD file would make a package of its folder.
_ESCAPES = [("%", "%25"), (":", "%3A"), ("BUILD", "%42UILD")]

def escape_entry(name):
    """Returns the name that a file or a folder has below ENTRIES.

    Args:
      name: Its name in the library.

    Returns:
      A name that can be a part of a label.
    """
    for plain, escaped in _ESCAPES:
        name = name.replace(plain, escaped)
    return name

def _entry_name(file):
    name = file.owner.name.removeprefix(ENTRIES + "/")
    for plain, escaped in reversed(_ESCAPES):
        name = name.replace(escaped, plain)
    return name

def _locked_library_impl(ctx):
    return [
        DefaultInfo(files = depset(ctx.files.jar + ctx.files.entries)),
        CljLockedInfo(
            name = ctx.attr.library,
            jar = ctx.file.jar,
            entries = {_entry_name(file): file for file in ctx.files.entries},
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
