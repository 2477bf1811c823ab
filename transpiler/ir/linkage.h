// What generated code must know of a compiled namespace to use it: the back end's half of an
// interface.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "transpiler/ir/ir.h"
#include "transpiler/ir/lookups.h"

namespace kiln::ir {

struct Signature {
  std::vector<ValueType> parameters;
  ValueType result = ValueType::kObject;
};

struct ArityLinkage {
  Signature signature;
  bool is_variadic = false;
  std::optional<Signature> version;  // an unboxed version, for callers that know these types
  std::string body;                  // as EDN, if it is small enough to inline
  Fusion fusion;
};

// A var whose value is fixed, so that users need not read it. It has one of the three kinds.
// A closure that an exported body makes is listed as if it were such a var.
struct DirectVar {
  std::string name;
  std::string closure_class;
  std::vector<ValueType> captures;
  std::vector<ArityLinkage> arities;
  std::string constant;  // as EDN
  std::string protocol;  // of a protocol method: the class name of the protocol's interface
};

struct NamespaceLinkage {
  std::vector<std::string> units;  // its own, then those of its parts
  std::vector<std::string> vars;   // every var that those units define
  std::vector<std::string> types;  // and every type that they define by name
  std::vector<DirectVar> direct_vars;

  // Vars as "ns/name". This code relies on the value of a linked var, and may change the root of an
  // opened one. `redefined` holds the opened vars that it certainly changes.
  std::set<std::string> linked;
  std::set<std::string> opened;
  std::set<std::string> redefined;

  Lookups lookups;
};

// The namespaces of other targets.
class LinkageSource {
 public:
  virtual ~LinkageSource() = default;
  // Null if there is no such namespace. The caller may look only at what concerns `var_name`, or an
  // edit to the rest would leave its output stale.
  virtual const NamespaceLinkage* FindLinkage(const std::string& ns_name,
                                              const std::string& var_name) = 0;
};

}  // namespace kiln::ir
