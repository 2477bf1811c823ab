// java.io.File.
#pragma once

#include <string>

#include "runtime/core/type.h"

namespace kiln {

extern const Type kFileType;

// `path` is a String.
Value NewFile(Value path);
Value FilePath(Value self);
Value FileAbsolutePath(Value self);
bool FileIsDirectory(Value self);

// The path of a File, for a system call that is about to be made: it calls TouchOutsideWorld.
// A path with a NUL in it comes back empty, which names no file.
std::string SystemPath(Value file);
// Whether a macro is told, without a look at the build machine, that there is no such file.
bool IsAbsentFromBuild(Value file);

// Set by File.deleteOnExit. It runs after the shutdown hooks, or else in a signal's handler.
extern void (*delete_doomed_files)();

}  // namespace kiln
