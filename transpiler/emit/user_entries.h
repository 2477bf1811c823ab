// Lets the runtime call the methods of a deftype or a reify without looking for them.
#pragma once

#include <string>

#include "transpiler/emit/code_writer.h"
#include "transpiler/emit/symbols.h"

namespace kiln::emit {

// Returns the type's UserEntries, after writing any table that they need. `name` is the type's.
std::string WriteUserEntries(const ir::TypeDefinition& definition, const std::string& name,
                             Symbols& symbols, CodeWriter& data);

}  // namespace kiln::emit
