// What is known of a node that yields a C++ value.
//
// Such a node's own `type` is only the primitive that *carries* the value from one piece of glue to
// the next: a long for any integer, and an address for a pointer, an object or a reference.
#pragma once

#include "transpiler/interop/cpp_unit.h"
#include "transpiler/tree/ast.h"

namespace kiln::cpp {

enum class Holding : uint8_t {
  kScalar,     // the carrier holds the value itself
  kPlace,      // it holds the address of an lvalue
  kTemporary,  // it holds the address of an object that may be moved from
};

struct Native : ast::Native {
  const NamedType* type;
  Holding holding = Holding::kScalar;
  bool is_const = false;
  bool is_volatile = false;
  bool is_explicit = false;   // the program has named its type, by a constructor or a cast
  bool is_canonical = false;  // a floating scalar that has been made safe to box
  // The stack objects that it visibly depends on, or null: the one that holds it, and the one that
  // it points into. Of several, the latest, which is the first to go.
  const ast::CppObject* storage = nullptr;
  const ast::CppObject* target = nullptr;
  ast::Local* throwable = nullptr;  // of a caught exception: the same exception as Clojure sees it

  bool IsObject() const { return type->sort == Sort::kObject; }
  bool IsCopiedToClojure() const { return type->is_text || type->is_handle; }
  bool IsTestedInCpp() const { return Points() || (IsObject() && !type->is_handle); }
  bool Points() const { return type->sort == Sort::kPointer || type->is_view; }
  // The stack object that its members and elements are in.
  const ast::CppObject* Reach() const { return Points() ? target : storage; }
};

// Of a node or a local. Null if its value is Clojure's.
template <typename Holder>
const Native* NativeOf(const Holder* holder) {
  return static_cast<const Native*>(holder->native);
}

}  // namespace kiln::cpp
