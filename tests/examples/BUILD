load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//tests/harness:cases.bzl", "output_test")

output_test(
    name = "hello_test",
    size = "small",
    program = "//examples/hello",
    stem = "hello",
)

sh_test(
    name = "raytracer_test",
    size = "small",
    srcs = ["raytracer_test.sh"],
    args = [
        "$(rootpath //examples/raytracer)",
        "$(rootpath raytracer.png)",
    ],
    data = [
        "raytracer.png",
        "//examples/raytracer",
    ],
)

output_test(
    name = "csv2json_test",
    size = "small",
    program = "//examples/csv2json",
    stem = "csv2json",
)

output_test(
    name = "embed_test",
    size = "small",
    program = "//examples/embed",
    stem = "embed",
)

output_test(
    name = "cache_test",
    size = "small",
    program = "//examples/cache",
    stem = "cache",
)

output_test(
    name = "query_test",
    size = "small",
    program = "//examples/query",
    stem = "query",
)
