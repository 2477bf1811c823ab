// The names that forms with mistakes would have defined. A use of one is no further mistake.
#pragma once

#include <map>
#include <set>
#include <string>

#include "runtime/core/value.h"

namespace kiln {

// The functions that take forms concern *ns*.
class Excuses {
 public:
  // For a `refer` of a var that `home` lacks.
  void AddReferred(const std::string& home, const std::string& name);
  // For a file whose analysis has ended early.
  void AddWordsOf(const std::string& ns_name, const std::string& path);
  void AddEverythingIn(const std::string& ns_name);
  // What a form that cannot be analyzed seems to define. `is_top_level_macro` is for the call of
  // what may be a user's macro, which can define names whatever it is called.
  void AddDefinedBy(Value form, bool is_top_level_macro);
  // The aliases, refers and classes that a failed libspec or clause of `ns` would have brought in.
  void AddBroughtInBy(Value form, bool is_use);
  // For a libspec that has loaded: what it would have referred to, but for mistakes there.
  void AddReferredBy(Value libspec, bool is_use);

  bool Covers(const std::string& ns_name, const std::string& name) const;
  bool CoversSymbol(Value symbol) const;
  // Whether it covers the symbol, and that may have been a macro's name.
  bool CoversMacro(Value symbol) const;
  // For a class's full name.
  bool CoversClass(const std::string& name) const;

 private:
  struct Names {
    bool is_everything = false;
    std::set<std::string> exact;
    std::set<std::string> functions;   // those of `exact` that are taken for no macro
    std::set<std::string> qualifiers;  // aliases, namespaces and classes
    std::set<std::string> stems;       // a macro may make `make-user` and `user?` of `user`
  };

  bool IsFunction(const std::string& ns_name, const std::string& name) const;

  std::map<std::string, Names> by_namespace_;
};

// The items of a vector, a map, a set or a list that the reader may have made. Nil for the rest,
// since a lazy seq may fail or have no end.
Value PartsOf(Value form);

}  // namespace kiln
