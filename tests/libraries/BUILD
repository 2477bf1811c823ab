# Published libraries, compiled from their jars. NAME.clj is a program that uses one, and NAME.out
# is what it prints on the JVM. `//tests/libraries` runs them all.

load("//rules:defs.bzl", "clj_binary", "clj_import")
load("//tests/harness:cases.bzl", "output_test")

NAMESPACES = {
    "core_async": [
        "clojure.core.async",
        "clojure.core.async.lab",
    ],
    "core_match": [
        "clojure.core.match",
        "clojure.core.match.regex",
    ],
    "data_csv": ["clojure.data.csv"],
    "data_json": ["clojure.data.json"],
    "data_priority_map": ["clojure.data.priority-map"],
    "hiccup": [
        "hiccup.core",
        "hiccup.element",
        "hiccup.form",
        "hiccup.page",
    ],
    "instaparse": [
        "instaparse.combinators",
        "instaparse.core",
    ],
    "math_combinatorics": ["clojure.math.combinatorics"],
    "medley": ["medley.core"],
    "spec_alpha": [
        "clojure.spec.alpha",
        "clojure.spec.test.alpha",
    ],
    "test_check": [
        "clojure.test.check",
        "clojure.test.check.clojure-test",
        "clojure.test.check.properties",
    ],
    "tools_cli": ["clojure.tools.cli"],
    "tools_reader": [
        "clojure.tools.reader",
        "clojure.tools.reader.edn",
    ],
}

DEPS = {"spec_alpha": [":test_check_lib"]}

[clj_import(
    name = name + "_lib",
    jars = ["//third_party/jars:" + name],
    namespaces = namespaces,
    visibility = ["//tests:__subpackages__"],
    deps = DEPS.get(name, []),
) for name, namespaces in NAMESPACES.items()]

[clj_binary(
    name = name,
    srcs = [name + ".clj"],
    main = "libraries." + name.replace("_", "-"),
    deps = [name + "_lib"] + DEPS.get(name, []),
) for name in NAMESPACES]

[output_test(
    name = name + "_test",
    program = name,
    stem = name,
) for name in NAMESPACES]

# The programs of java_jars/, whose libraries have class files.
WITH_JAVA = {
    "cheshire": {
        "jars": [
            "cheshire",
            "jackson_core",
            "jackson_dataformat_smile",
            "jackson_dataformat_cbor",
            "tigris",
        ],
        "namespaces": [
            "cheshire.core",
            "cheshire.generate",
        ],
    },
    "specter": {
        "jars": [
            "specter",
            "riddley",
        ],
        "namespaces": [
            "com.rpl.specter",
        ],
    },
    "web": {
        "jars": [
            "compojure",
            "clout",
            "instaparse",
            "medley",
            "tools_macro",
            "ring_core",
            "ring_codec",
            "commons_codec",
            "commons_io",
        ],
        "namespaces": [
            "compojure.core",
            "ring.middleware.cookies",
            "ring.middleware.params",
            "ring.util.codec",
        ],
    },
}

[clj_import(
    name = name + "_lib",
    jars = ["//third_party/jars:" + jar for jar in library["jars"]],
    namespaces = library["namespaces"],
) for name, library in WITH_JAVA.items()]

[clj_binary(
    name = name,
    srcs = ["java_jars/%s.clj" % name],
    main = "java-jars." + name,
    deps = [name + "_lib"],
) for name in WITH_JAVA]

[output_test(
    name = name + "_test",
    program = name,
    stem = "java_jars/" + name,
) for name in WITH_JAVA]

# Its program is the case ecosystem/logging.
clj_import(
    name = "tools_logging_lib",
    jars = ["//third_party/jars:tools_logging"],
    namespaces = ["clojure.tools.logging"],
    visibility = ["//tests/cases:__pkg__"],
)

test_suite(
    name = "libraries",
    tests = [name + "_test" for name in NAMESPACES | WITH_JAVA],
)
