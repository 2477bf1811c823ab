// The types of interpreted functions.
#pragma once

#include "transpiler/tree/ast.h"

namespace kiln {

namespace evaluate {
struct Code;
}

// The type of the closures of one `fn` form. Each entry of code is null until its first call.
struct ClosureType : Type {
  static constexpr size_t kDirectCounts = 9;

  const ast::Fn* function;
  const char* file;  // for stack traces
  const evaluate::Code** code_of_arity;
  const evaluate::Code* code_for_count[kDirectCounts];  // of arguments, to a fixed arity
  ClosureType* next_spare;
};

// A name for a type or a stack trace, which lives as long as it is reached.
const char* LastingCString(const std::string& text);

// It lasts for as long as something points to it, so that `eval` of a `fn` leaves nothing behind.
const Type* NewClosureType(const ast::Fn& function, const Calls& calls, const char* file = nullptr);

}  // namespace kiln
