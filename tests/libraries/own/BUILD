# The libraries' own tests. `run` builds them, in the repository @kiln_library_sources.
