# The standard library has rules of its own, and many test programs are faulty on purpose.
# build_files: exclude stdlib tests

exports_files([
    ".clang-tidy",
    "docs/host-members.md",
    "docs/missing-vars.md",
    "docs/rule-reference.md",
])
