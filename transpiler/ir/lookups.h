// The constant names that code looks up as it runs, as in `(resolve 'a.b/c)`. Such a call goes to a
// "quoted" function, and `kiln link` gives those a table of just what the names can mean.
#pragma once

#include <set>
#include <string>

#include "runtime/core/value.h"

namespace kiln::ir {

struct Lookups {
  using Names = std::set<std::string>;

  Names symbols;   // each can only mean a var, but for `unusual` ones
  Names required;  // namespaces
  Names listed;    // namespaces, all of whose vars are wanted
  Names classes;

  // What a symbol means depends on *ns*, so each namespace also tells these.
  Names aliases;  // as "namespace alias"
  Names unusual;  // names that it gives to a var of another name, or to a class against custom

  void Add(const Lookups& other);
  // `directory` is that of a NamespaceOutline.
  void AddDirectory(Value directory);

  bool MayMeanVar(const std::string& ns_name, const std::string& name) const;
  bool HasUnusualSymbol() const;
};

// Whether a symbol has the form that the names of classes have by custom.
bool LooksLikeClass(Value symbol);

}  // namespace kiln::ir
