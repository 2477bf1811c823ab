"""Kiln's public rules. docs/rules.md describes them."""

load("//rules/private:clj_binary.bzl", _clj_binary = "clj_binary")
load("//rules/private:clj_library.bzl", _clj_library = "clj_library")

clj_binary = _clj_binary
clj_library = _clj_library
