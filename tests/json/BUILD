load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_test")

clj_test(
    name = "json_test",
    size = "small",
    srcs = ["json_test.clj"],
)

sh_test(
    name = "json_gc_stress_test",
    size = "small",
    srcs = ["//tests/harness:stress_test.sh"],
    args = ["$(rootpath :json_test)"],
    data = [":json_test"],
    tags = ["gc_stress"],
)

sh_test(
    name = "json_capped_heap_test",
    size = "small",
    srcs = ["//tests/harness:stress_test.sh"],
    args = ["$(rootpath :json_test)"],
    data = [":json_test"],
    env = {
        "KILN_GC_MAX_HEAP_MB": "32",
        "TESTBRIDGE_TEST_ONLY": "capped-heap",
    },
)
