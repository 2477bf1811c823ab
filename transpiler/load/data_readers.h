// data_readers.clj, a map from each tag to the name of the function that reads it.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/value.h"

namespace kiln {

inline constexpr const char* kDataReaderFiles[] = {"data_readers.clj", "data_readers.cljc"};

// False for the source of a namespace such as my.app.data-readers.
bool IsDataReaderFile(std::string_view path);

// Adds the file's tags to *data-readers*, and returns them as a map to vars. As on the JVM, a var
// has no value until something requires its namespace. Throws CompileError.
Value LoadDataReaders(const std::string& path);

}  // namespace kiln
