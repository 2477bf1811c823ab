// All that the transpiler asks of Clang. Questions are C++ source text, so Clang's own rules
// resolve names, overloads, templates and conversions. transpiler/binder answers them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kiln::cpp {

enum class Sort : uint8_t {
  kVoid,
  kBoolean,
  kCharacter,
  kInteger,
  kFloating,
  kEnum,
  kPointer,
  kNull,
  kFunction,
  kClojure,  // kiln::Value
  kObject,   // a class, an array, or anything else that has to live in memory
};

// A type without its reference and its outer qualifiers.
struct CppType {
  Sort sort = Sort::kVoid;
  std::string spelling;  // canonical, so it tells types apart, but it may not be valid in source
  std::string display;
  size_t size = 0;  // 0 if the type is incomplete
  size_t alignment = 0;
  bool is_unsigned = false;
  bool is_text = false;    // std::string, std::string_view, or a pointer to or an array of char
  bool is_handle = false;  // it holds a Clojure value, as kiln::Handle does
  bool is_view = false;    // a class that points into another object, as an iterator does
};

enum class Category : uint8_t { kPrvalue, kLvalue, kXvalue };

struct Complaint {
  std::string message;  // empty if all is well
  std::string notes;    // whole lines, such as the candidates of a call
};

// What an expression does with one of its operands.
struct Conversion {
  size_t parameter = 0;
  CppType target;
  std::string reference;  // "&" or " const&" if the operand is bound to an object of that type
};

struct Examination {
  Complaint complaint;
  CppType type;
  Category category = Category::kPrvalue;
  bool is_const = false;
  bool is_volatile = false;
  // A reference whose address must not be kept: to a bit-field, a constant or a temporary.
  bool is_fleeting = false;
  std::vector<Conversion> conversions;
};

// One translation unit that grows.
class Binder {
 public:
  virtual ~Binder() = default;

  // Adds top-level code. After a complaint, the binder is of no further use.
  virtual Complaint Declare(const std::string& code) = 0;
  // Looks at an expression in a function with these parameters, and leaves no trace. An *operand*
  // is the innermost parenthesized expression around a use of a parameter.
  virtual Examination Examine(const std::string& parameters, const std::string& expression) = 0;
};

}  // namespace kiln::cpp
