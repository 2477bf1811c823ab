"""The built files of a release. tools/release replaces this file, and a checkout has none."""

BUILT = []
