"""The names of generated C++ files, and the folders that attributes name."""

visibility("//...")

def ascii_path(path):
    """Returns `path` with each byte beyond ASCII as its number between plus signs.

    Bazel 7 garbles such a byte in a compiler's list of included files, and then fails the action.
    """

    # Bazel's strings hold bytes, and the hash of one byte is its number.
    return "".join([byte if hash(byte) < 128 else "+%d+" % hash(byte) for byte in path.elems()])

def path_from_package(package, path):
    """Returns the path in its repository of a folder that is given relative to a package, or as //folder.

    Args:
      package: The name of the package.
      path: The folder, as an attribute gives it.

    Returns:
      A string, which is empty for the repository's root.
    """
    parts = path.split("/") if path.startswith("//") else package.split("/") + path.split("/")
    if ".." in parts:
        fail("%r leaves its package. Write such a folder as //folder." % path)
    return "/".join([part for part in parts if part not in ["", "."]])
