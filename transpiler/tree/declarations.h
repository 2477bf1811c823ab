// What the analyzer must know of a compiled namespace to analyze code that uses it, without reading
// its source. Nothing here holds a line number or a docstring, so most edits leave it as it was.
// A type is given by its JVM name, "long" included; an empty name means unknown.
#pragma once

#include <string>
#include <vector>

namespace kiln {

struct ArityDeclaration {
  std::vector<std::string> parameters;  // the rest parameter is last
  bool is_variadic = false;
  std::string result;
};

struct VarDeclaration {
  std::string name;
  bool is_macro = false;
  bool is_private = false;
  bool is_dynamic = false;
  bool is_open = false;  // its own target reads it through its root
  // It is ^:const or has :inline, so a use needs the value that the source gives it.
  bool needs_source = false;
  std::string tag;
  std::vector<ArityDeclaration> arities;  // empty unless it is defined as a `fn`
};

struct FieldDeclaration {
  std::string name;
  std::string tag;
  bool is_mutable = false;
};

struct MethodDeclaration {
  std::string name;
  std::vector<std::string> parameters;  // without the instance
  std::string result;
};

struct TypeDeclaration {
  std::string name;
  std::string kind;  // "type", "record" or "interface"
  std::vector<FieldDeclaration> fields;
  std::vector<std::string> interfaces;
  std::vector<std::string> methods;
  std::vector<MethodDeclaration> signatures;
};

struct NamespaceDeclarations {
  std::string name;
  std::vector<std::string> required;  // the namespaces that loading this one loads
  std::vector<VarDeclaration> vars;
  std::vector<TypeDeclaration> types;
};

}  // namespace kiln
