"""Declares a library and its tests, in its package of the repository @kiln_library_sources."""

load("//rules:defs.bzl", "clj_import", "clj_test")
load(":libraries.bzl", "LIBRARIES")

_MAKE_JAR = Label("//tests/import:make_jar")

def _as_list(roots):
    return [roots] if type(roots) == "string" else roots

def _files(roots, patterns, omitted):
    """Returns a dict from each file that matches to its path below its root."""
    return {
        file: file.removeprefix(root + "/")
        for root in roots
        for pattern in patterns
        for file in native.glob(["%s/%s" % (root, pattern)], exclude = omitted, allow_empty = True)
    }

def _namespace(path):
    return path.rpartition(".")[0].replace("/", ".").replace("_", "-")

def _imports(names):
    return ["//%s:library" % name for name in names]

def library_targets(name):
    """Declares `library`, which imports a jar of the sources, and `tests`.

    Args:
      name: A key of LIBRARIES.
    """
    library = LIBRARIES[name]
    omitted = library.get("omit", [])
    source_roots = _as_list(library.get("sources", "src"))
    test_roots = _as_list(library.get("tests", "test"))
    clojure = ["**/*.clj", "**/*.cljc"]

    entries = _files(source_roots, ["**"], omitted)
    native.genrule(
        name = "jar",
        srcs = entries.keys(),
        outs = [name + ".jar"],
        cmd = "$(execpath %s) $@ " % _MAKE_JAR +
              " ".join(["%s $(execpath %s)" % (entry, file) for file, entry in entries.items()]),
        tags = ["manual"],
        tools = [_MAKE_JAR],
    )
    clj_import(
        name = "library",
        jars = [":jar"],
        namespaces = [
            _namespace(path)
            for path in _files(source_roots, clojure, omitted).values()
            if not path.startswith("data_readers.")
        ],
        tags = ["manual"],
        visibility = ["//:__subpackages__"],
        deps = _imports(library.get("deps", [])),
    )
    if test_roots:
        clj_test(
            name = "tests",
            srcs = _files(test_roots, clojure, omitted).keys(),
            lenient = True,
            resource_roots = test_roots + source_roots,
            resources = _files(test_roots + source_roots, ["**"], omitted).keys(),
            tags = ["manual"],
            deps = _imports([name] + library.get("deps", []) + library.get("test_deps", [])),
        )
