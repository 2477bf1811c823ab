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
  bool is_volatile = false;
};

struct MethodDeclaration {
  std::string name;
  std::vector<std::string> parameters;  // without the instance
  std::string result;
};

struct TypeDeclaration {
  std::string name;
  std::string kind;        // "type", "record" or "interface"
  size_t form = 0;         // a ClassForm
  std::string superclass;  // empty for Object
  std::vector<FieldDeclaration> fields;
  std::vector<std::string> interfaces;
  std::vector<std::string> methods;
  std::vector<MethodDeclaration> signatures;
};

// One that is written in Clojure.
struct MemberDeclaration {
  std::string owner;
  std::string text;  // see runtime/dynamic/clojure_members.h
  std::string var;
};

struct NamespaceDeclarations {
  std::string name;
  // It has classes or members that belong elsewhere, which code may use without requiring it.
  bool supplies = false;
  // It is marked :kiln/autoload, so each program that has it loads it before its main namespace.
  bool loads_at_start = false;
  std::vector<std::string> required;  // the namespaces that loading this one loads
  std::vector<VarDeclaration> vars;
  std::vector<TypeDeclaration> types;  // each after its supertypes
  std::vector<MemberDeclaration> members;
};

}  // namespace kiln
