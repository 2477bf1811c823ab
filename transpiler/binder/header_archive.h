// The headers that every target may include, those of the toolchain and of the runtime, as one `ar`
// archive. An action that may start the binder then has one input for them, and not thousands.
#pragma once

#include <llvm/Support/Error.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace kiln::cpp {

// Each line of the file `list` is the path of a file or a folder to pack.
llvm::Error PackHeaders(llvm::StringRef archive, llvm::StringRef list);

// Shows the packed files at their paths, and leaves the archive mapped. They hide any real files
// there, so a header is one file to `#pragma once` whether or not the action also has it as input.
llvm::Error MountHeaders(llvm::StringRef archive, llvm::vfs::OverlayFileSystem& files);

}  // namespace kiln::cpp
