"""The files by which an edit reaches only the targets that it can affect. See transpiler/driver/digests.h."""

load(":paths.bzl", "ascii_path")

visibility("//...")

_FOR_ALL = ["outline", "macros"]
_FOR_DIRECT = ["names.%d" % i for i in range(24)] + ["bodies.%d" % i for i in range(8)]

NO_DIGESTS = struct(folder = "", for_all = [], for_direct = [])

def declare_digests(ctx, name):
    """Declares the digests of a library's variant.

    Args:
      ctx: The context of the library.
      name: The name of the variant.

    Returns:
      A struct of the path of their `folder`, the files that are `for_all` targets above the library, and
      those that are only `for_direct` dependents.
    """
    folder = ascii_path(name) + ".digests/"
    for_all = [ctx.actions.declare_file(folder + file) for file in _FOR_ALL]
    return struct(
        folder = for_all[0].dirname,
        for_all = for_all,
        for_direct = [ctx.actions.declare_file(folder + file) for file in _FOR_DIRECT],
    )
