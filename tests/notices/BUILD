# Tests of the output group `notices`. They compile none of these targets.

load("@rules_cc//cc:defs.bzl", "cc_library")
load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_binary", "clj_import", "clj_library", "clj_repl", "clj_test")
load("//tests/import:jars.bzl", "jar")
load(":notices_file.bzl", "notices_file")

package(default_testonly = True)

[jar(
    name = name,
    out = name + ".jar",
) for name in [
    "bare",
    "licensed",
    "named",
]]

clj_import(
    name = "near",
    jars = [
        ":licensed",
        ":named",
    ],
    namespaces = ["acme.named"],
    tags = ["manual"],
)

clj_import(
    name = "far",
    jars = [
        ":bare",
        ":licensed",
    ],
    namespaces = ["acme.bare"],
    tags = ["manual"],
)

clj_library(
    name = "embedded",
    tags = ["manual"],
    deps = [":far"],
)

# The program reaches :far and linenoise only through this.
cc_library(
    name = "bridge",
    implementation_deps = [
        ":embedded",
        "//third_party:linenoise",
    ],
    tags = ["manual"],
)

clj_binary(
    name = "program",
    main = "acme.named",
    tags = ["manual"],
    deps = [
        ":bridge",
        ":near",
    ],
)

clj_test(
    name = "foreign",
    tags = ["manual"],
    deps = ["//third_party:googletest"],
)

clj_repl(
    name = "repl",
    tags = ["manual"],
)

EVERYWHERE = [
    "Alan J. Demers",
    "Gailly and Mark Adler",
    "The OpenSSL Project",
    "The LibTom license",
    "PCRE2 License",
    "Copyright Zoltan Herczeg",
    "Original utf8proc license",
    "Tencent is pleased",
    "2004 by Sun Microsystems",
    "UNICODE LICENSE V3",
    "Version 2.1, February 1999",
    "GCC RUNTIME LIBRARY EXCEPTION",
]

[(
    notices_file(
        name = name + "_notices",
        target = target,
    ),
    sh_test(
        name = name + "_test",
        size = "small",
        srcs = ["notices_test.sh"],
        args = ["$(rootpath %s_notices)" % name] + ["'%s'" % text for text in EVERYWHERE + texts],
        data = [name + "_notices"],
    ),
) for name, target, texts in [
    (
        "hello",
        "//examples/hello",
        [
            "notices for //examples/hello:hello",
            "!linenoise",
            "!must add",
        ],
    ),
    (
        "repl",
        ":repl",
        ["Pieter Noordhuis"],
    ),
    (
        "foreign",
        ":foreign",
        [
            "must add",
            "kiln_googletest//:googletest",
        ],
    ),
    (
        "embedded",
        ":embedded",
        [
            "The jar carries no licence.",
            "!named.jar",
        ],
    ),
    (
        "program",
        ":program",
        [
            "Pieter Noordhuis",
            "The licence of the licensed jar.",
            "The notice of the licensed jar.",
            "The Acme Licence",
            "https://example.com/licence",
            "The jar carries no licence.",
            "!A resource of the licensed jar.",
            "!A former licence",
            "!The named project",
            "!:bridge",
        ],
    ),
]]
