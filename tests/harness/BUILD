# Scripts and macros that the end-to-end, golden and rule tests share.
exports_files(glob(["*.sh"]))
