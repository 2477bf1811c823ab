// What the analyzer asks of whoever implements `cpp/` forms. The analyzer recognises their names
// (cpp_forms.cc), and knows of a C++ value only that its node has a `native`.
#pragma once

#include <string>
#include <vector>

#include "transpiler/tree/ast.h"

namespace kiln {

class Analyzer;

// What the code around a form does with its result. Only a C++ value is affected.
enum class Use : uint8_t {
  kValue,     // Clojure code takes it, so it must convert
  kEffect,    // it is dropped
  kTest,      // only whether it is truthy matters
  kPresence,  // only whether it is nil matters
  kNative,    // it stays a C++ value
};

// Thrown to the form that binds this local, which is then analyzed again. A C++ scalar is bound as
// a plain value until its address turns out to be needed.
struct NeedsAddress {
  const ast::Local* local;
};

// Thrown by an extension to have a mistake reported at the form at hand.
struct Refusal {
  std::string message;
  std::string hint;
};

// An extension's part in the analysis of one top-level form. It lives in collected memory.
class FormExtension {
 public:
  using Node = ast::Node;

  // Its own forms. `name` is what Analyzer::NameOfCpp gives for the symbol, or for the list's head.
  virtual Node* AnalyzeSymbol(Value symbol, const std::string& name) = 0;
  virtual Node* AnalyzeList(Value form, const std::string& name, Values operands) = 0;
  virtual void AnalyzeCatch(Values clause, ast::Try& attempt) = 0;

  // Clojure's forms, where they meet a node or a local that has a `native`.
  virtual Node* Convert(Node* node, Use use) = 0;
  virtual bool IsPointer(const ast::Local& local) const = 0;
  virtual Node* CallObject(Node* function, Values arguments) = 0;
  // If the receiver has no C++ members, this makes it a Clojure value, and gives null.
  virtual Node* CallMember(Node*& receiver, Value member, const std::string& name,
                           Values arguments) = 0;
  virtual Node* Assign(Node* target, Value value) = 0;
  // Gives the branches of a conditional one C++ type, or else makes Clojure values of them and
  // gives false.
  virtual bool Join(Node& whole, const std::vector<Node**>& branches) = 0;
  virtual Node* Bind(ast::Local& local, Node* value, bool is_loop) = 0;
  // From now on, Bind gives this local an address. False if it has been asked before.
  virtual bool GiveAddress(const ast::Local& local) = 0;
  // Ends the objects of a let's or a loop's bindings, which are those between the marks.
  virtual Node* CloseLet(ast::Let& let, size_t mark, size_t body_mark) = 0;
  // `outer_objects` is the PendingObjects::count from before the body of the loop.
  virtual Node* Recur(ast::Recur& recur, Values arguments, size_t outer_objects) = 0;
  // The Clojure value that a closure takes in place of a local, or null if it takes the local.
  virtual Node* Capture(Node* local, bool is_reify, bool can_convert) = 0;

 protected:
  ~FormExtension() = default;
};

// An extension at work on one source file.
class Extension {
 public:
  virtual ~Extension() = default;
  // Called when a top-level form first uses the extension.
  virtual FormExtension* Extend(Analyzer& analyzer) = 0;
};

}  // namespace kiln
