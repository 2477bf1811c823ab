"""The pure-Clojure libraries of Debian that have tests, as third_party/mirrors/locks/library_sources.lock names them.

An entry may have:

  sources, tests  The library's root and that of its tests, by default `src` and `test`. Or lists of roots.
  deps            The libraries that it requires. `test_deps` are those that only its tests require.
  omit            Globs of the files that are not built. known_failures.txt says why, if one has tests.

One with `tests = []` is here only because others need it.
"""

_CONTRIB = dict(sources = "src/main/clojure", tests = "src/test/clojure")

LIBRARIES = {
    "clj-stacktrace": dict(omit = ["src/leiningen/**"]),
    "core.cache": _CONTRIB | dict(deps = ["data.priority-map"]),
    "core.match": _CONTRIB | dict(omit = ["**/cljs/**"]),
    "core.memoize": _CONTRIB | dict(deps = ["core.cache"]),
    "crypto-equality": dict(),
    "data.csv": _CONTRIB,
    "data.generators": _CONTRIB,
    "data.json": _CONTRIB | dict(omit = ["**/json_gen_test.clj"]),
    "data.priority-map": _CONTRIB,
    "fast-zip": dict(sources = "src/clj", tests = "test/clj"),
    "fast-zip-visit": dict(deps = ["fast-zip"]),
    "hiccup": dict(),
    "honeysql": dict(deps = ["core.cache"]),
    "instaparse": dict(omit = ["**/abnf_test.cljc", "**/defparser_test.cljc"]),
    "lambdaisland-uri": dict(test_deps = ["test.check"]),
    "lazymap": dict(sources = "src/main/clojure", tests = []),
    "math.combinatorics": _CONTRIB,
    "math.numeric-tower": _CONTRIB,
    "medley": dict(),
    "murphy": dict(),
    "ordered": dict(omit = ["**/performance_test.clj"]),
    "parsley": dict(deps = ["regex"]),
    "plumbing": dict(deps = ["lazymap", "schema"], omit = ["**/graph_async*", "**/graph_perf_test.clj"]),
    "quoin": dict(),
    "regex": dict(tests = []),
    "robert-hooke": dict(),
    "schema": dict(sources = ["src/clj", "src/cljc"], tests = ["test/clj", "test/cljc"], deps = ["test.check"]),
    "scout": dict(),
    "semver": dict(test_deps = ["math.combinatorics"]),
    "sjacket": dict(deps = ["parsley", "regex"]),
    "slingshot": dict(),
    "spec.alpha": _CONTRIB | dict(deps = ["test.check"]),
    "stencil": dict(deps = ["core.cache", "quoin", "scout"], omit = ["test/stencil/test/spec.clj"]),
    "test.check": _CONTRIB | dict(test_deps = ["spec.alpha"]),
    "tools.analyzer": _CONTRIB,
    "tools.cli": _CONTRIB,
    "tools.logging": _CONTRIB | dict(omit = ["**/test_impl.clj"]),
    "tools.macro": _CONTRIB,
    # Two namespaces of tests `load` one file, which a program compiles only once. So they are two programs.
    "tools.reader": _CONTRIB | dict(omit = ["**/reader_edn_test.clj"]),
    "tools.reader.edn": _CONTRIB | dict(omit = ["**/metadata_test.clj", "**/reader_test.clj"]),
    "tools.trace": _CONTRIB,
    "versioneer": dict(),
}
