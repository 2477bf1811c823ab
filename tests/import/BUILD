# Tests of clj_import, on jars made from the folders in jars/. //tests/unit:jars_test has the
# damaged ones, and //tests/libraries the published ones.

load("@rules_cc//cc:defs.bzl", "cc_binary")
load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_binary", "clj_import", "clj_test")
load("//rules/private:flags.bzl", "WARNING_COPTS")
load("//tests/harness:cases.bzl", "output_test")
load("//tests/harness:diagnostics.bzl", "clj_diagnostics", "clj_import_diagnostics")
load(":jars.bzl", "jar", "java_jar")

cc_binary(
    name = "make_jar",
    srcs = ["make_jar.cc"],
    copts = WARNING_COPTS + ["-std=c++20"],
    tags = ["manual"],
    visibility = ["//visibility:public"],  # Also for @kiln_library_sources.
    deps = ["//tests/harness:zip_writer"],
)

jar(
    name = "geo",
    out = "geo.jar",
)

jar(
    name = "geo_2",
    out = "2/geo.jar",
)

# Its name has a space, and no extension.
jar(
    name = "text",
    out = "text library",
)

java_jar(
    name = "java_text",
    jar = ":text",
)

java_jar(
    name = "java_geo",
    jar = ":geo",
    deps = [":java_text"],
)

clj_import(
    name = "shapes",
    jars = [":java_geo"],
    namespaces = ["geo.shapes"],
)

# This and :shapes each compile geo.units. The later jar's version of it is hidden.
clj_import(
    name = "scale",
    jars = [
        ":geo",
        ":geo_2",
    ],
    namespaces = ["geo.scale"],
)

# This has nothing left to compile.
clj_import(
    name = "scale_again",
    jars = [":geo"],
    namespaces = [
        "geo.scale",
        "geo.units",
    ],
    deps = [":scale"],
)

clj_binary(
    name = "app",
    srcs = ["app.clj"],
    main = "import.app",
    deps = [
        ":scale_again",
        ":shapes",
    ],
)

output_test(
    name = "app_test",
    size = "small",
    program = ":app",
    stem = "app",
)

clj_test(
    name = "shapes_test",
    size = "small",
    srcs = ["shapes_test.clj"],
    deps = [":scale_again"],
)

clj_import(
    name = "storage",
    jars = [":geo"],
    namespaces = ["geo.storage"],
)

clj_binary(
    name = "store",
    srcs = ["store.clj"],
    lenient = True,
    main = "import.store",
    deps = [":storage"],
)

LISTS_OF_CALLS = [
    "reachable",
    "unsupported",
]

[filegroup(
    name = "store_" + group,
    srcs = [":store"],
    output_group = group,
) for group in LISTS_OF_CALLS]

[sh_test(
    name = group + "_test",
    size = "small",
    srcs = ["same_text_test.sh"],
    args = [
        "$(rootpath expected/%s.txt)" % group,
        "$(rootpath :store_%s)" % group,
    ],
    data = [
        "expected/%s.txt" % group,
        ":store_" + group,
    ],
) for group in LISTS_OF_CALLS]

[clj_import_diagnostics(
    name = name,
    jars = [":geo"],
    namespaces = [namespace],
    status = status,
) for name, namespace, status in [
    ("misspelt_namespace", "geo.shape", 1),
    ("faulty_source", "geo.broken", 1),
    ("missing_dependency", "geo.shapes", 0),
]]

clj_import_diagnostics(
    name = "other_version_in_deps",
    jars = [":geo_2"],
    namespaces = ["geo.units"],
    deps = [":scale"],
)

clj_import(
    name = "units_2",
    jars = [":geo_2"],
    namespaces = ["geo.units"],
)

clj_diagnostics(
    name = "two_versions",
    main = "geo.scale",
    deps = [
        ":scale",
        ":units_2",
    ],
)

clj_diagnostics(
    name = "not_compiled",
    srcs = ["wants_more.clj"],
    deps = [":scale"],
)

[sh_test(
    name = name + "_test",
    size = "small",
    srcs = ["//tests/rules:contains_test.sh"],
    args = ["$(rootpath %s)" % name] + ["'%s'" % text for text in texts.split("|")],
    data = [name],
) for name, texts in {
    "faulty_source": "geo.jar/geo/broken.clj:3:13: error|(defn f [] (misspelt 1))",
    "missing_dependency": "geo.jar/geo/shapes.clj:1:1: warning|text.pad cannot be loaded",
    "misspelt_namespace": "no source of the namespace geo.shape|Did you mean geo.shapes?",
    "not_compiled": "wants_more.clj:2:|in the jars of //tests/import:scale|`namespaces`",
    "other_version_in_deps": "geo.units is also defined by|one version",
    "two_versions": "//tests/import:scale|//tests/import:units_2|code differs",
}.items()]
