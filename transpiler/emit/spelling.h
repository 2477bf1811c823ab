// How Clojure names, text and types are written in C++.
//
// A generated global is `role$name`, such as `var$size` or `fn1$fib`. No local has a `$`, and no
// keyword or macro of C++ does, so nothing can clash.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transpiler/ir/ir.h"

namespace kiln::emit {

// Distinct names give distinct identifiers: `-` is `_`, `.` is `$$`, and the rest have escapes.
std::string Mangle(std::string_view name);
// A readable stem for a private name. Distinct names may give the same one.
std::string Stem(std::string_view name);
// A short name that no other text will have: the first few words, and a 64-bit hash.
std::string Fingerprint(std::string_view text);
// Whether C++, its library or Kiln's headers have taken this identifier.
bool IsReserved(const std::string& name);

// The C++ namespace of a Clojure one.
std::string NamespaceSymbol(std::string_view ns_name);
// These are in namespace `clj`.
std::string LoadSymbol(std::string_view unit_name);
std::string UnitSymbol(std::string_view unit_name);
std::string OutlineSymbol(std::string_view ns_name);
std::string TypeSymbol(std::string_view class_name);
std::string PrepareSymbol(std::string_view label);

// A string literal of these bytes, in ASCII.
std::string Quote(std::string_view bytes);
// A literal of a String's own code units: narrow, or u"...".
std::string QuoteUnits(std::u16string_view units);

std::string LongLiteral(int64_t number);
std::string DoubleLiteral(double number);

std::string_view CppType(ir::ValueType type);
// An expression that boxes, or coerces, the one given.
std::string BoxExpression(ir::ValueType from, const std::string& expression);
std::string UnboxExpression(ir::ValueType to, const std::string& expression);

std::string CommaSeparated(const std::vector<std::string>& items);

}  // namespace kiln::emit
