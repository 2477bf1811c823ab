// The names of a unit's functions in the symbol table, which profilers and debuggers show:
//
//   my.app/parse-line             a function with one arity
//   my.app/join(_,_)              one of several arities; `&` stands for the rest parameter
//   my.app/scale(double,_)        a version for unboxed arguments
//   my.app/parse-line/fn--1       a closure, named as in stack traces
//   my.app/Circle/area            a method
//   clojure.core/mapv[my.app#1]   a private copy, made for its arguments
//   my.app/parse-line[invoke1]    the entry for callers that do not know the function
//   my.app[form#3]                a top-level form
//
// Units link by these names, so that of an exported function depends only on its interface.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "transpiler/ir/program.h"

namespace kiln::emit {

// GCC cannot spell such symbols, so it keeps the C++ names.
inline constexpr std::string_view kLinkerNameMacro = R"(#ifdef __clang__
#define KILN_NAMED(name) asm(name)
#else
#define KILN_NAMED(name)
#endif
)";

// Each method returns the text that follows a prototype to give it its name.
class LinkerNames {
 public:
  LinkerNames(const ir::Program& program, const ir::Unit& unit);

  std::string OfFunction(const ir::Function& function) const;
  // `field` is that of Calls.
  std::string OfEntry(const ir::Family& family, const std::string& field) const;
  std::string OfForm(size_t number) const;

 private:
  const ir::Unit& unit_;
  // For each private family: what sets it apart from others of its name, if anything need.
  std::map<const ir::Family*, std::string> tags_;
};

}  // namespace kiln::emit
