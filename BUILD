exports_files([
    ".clang-tidy",
    "docs/host-members.md",
    "docs/missing-vars.md",
])
