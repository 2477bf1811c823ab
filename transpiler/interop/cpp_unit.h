// The C++ side of one source file while it is analyzed: its binder, and the code written so far.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "transpiler/analyze/extension.h"
#include "transpiler/interop/binder.h"
#include "transpiler/tree/cpp_code.h"

namespace kiln::cpp {

// A type, with a name by which glue can refer to it.
struct NamedType : CppType {
  std::string name;
};

// Parameter `i` appears in it as ParameterName(i).
struct Expression {
  std::string text;
  std::vector<const Type*> parameters;
};

const char* CarrierName(const Type* type);
std::string ParameterName(size_t index);
std::string ReplaceAll(std::string text, const std::string& from, const std::string& to);

// What adds code throws a Refusal if Clang refuses it.
class CppUnit {
 public:
  CppUnit(std::unique_ptr<Binder> binder, CppCode& code);

  // Adds top-level code, unless it is there already.
  void Declare(const std::string& code);
  const Examination& Examine(const Expression& expression);
  // The type of a valid expression. Equal types are the same object.
  const NamedType& TypeOf(const Expression& expression);
  // `returned` is the expression, wrapped in whatever turns it into a `result`.
  const Glue& Define(const Expression& expression, const std::string& returned, const Type* result);

  // Rewrites Clang's words without the names that only glue uses.
  std::string ForPeople(std::string text) const;
  Refusal Explain(const Complaint& complaint, const std::string& hint = {}) const;

 private:
  void Append(const std::string& code);

  std::unique_ptr<Binder> binder_;
  CppCode& code_;
  std::set<std::string> declared_;
  std::map<std::string, Examination> examined_;
  std::map<std::string, NamedType> types_;  // by spelling
  std::map<std::string, const Glue*> defined_;
};

}  // namespace kiln::cpp
