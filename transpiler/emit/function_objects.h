// What the rest of a unit needs of its functions: prototypes, classes and objects.
#pragma once

#include "transpiler/emit/code_writer.h"
#include "transpiler/emit/symbols.h"

namespace kiln::emit {

void DeclareFunctions(const ir::Family& family, Symbols& symbols, CodeWriter& code);
// The class of a `fn` form, with the entries for unknown callers, and its object if that is static.
void WriteFunctionObject(const ir::Family& family, const std::string& interfaces, Symbols& symbols,
                         CodeWriter& code);
// The class of the closures that have this clone for their variant.
void WriteVariant(const ir::Family& own, Symbols& symbols, CodeWriter& code);

// Those that WriteFunctionObject takes, as the text of a Span, or as empty text if there are none.
GcVector<const Type*> PrimitiveInterfacesOf(const ir::Family& family);

}  // namespace kiln::emit
