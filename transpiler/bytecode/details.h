// The attributes that only reflection reads, such as annotations and generic signatures. They are
// kept as the entries of an EDN map, which runtime/dynamic/reflect/class_files.h describes.
#pragma once

#include "transpiler/bytecode/constant_pool.h"

namespace kiln::bytecode {

// Adds the attribute to the details of `declaration`, which is `file` or one of its members, if it
// is of that kind. Throws BadClassFile.
void ReadDetail(const std::string& attribute, std::string_view content, ConstantPool& pool,
                Declaration& declaration, ClassFile& file);

// As an EDN string.
std::string Quoted(std::string_view text);

}  // namespace kiln::bytecode
