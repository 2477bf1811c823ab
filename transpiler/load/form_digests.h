// Digests of a target's source, as another target sees it when it interprets that for its macros.
//
// A *plain function* is a `defn` that does nothing as it loads but define itself, and that only
// other plain functions name. It matters to a build only if that calls it. All other forms are the
// *macro side*. Neither digest holds comments, docstrings or lines, unless they end up in
// constants.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "transpiler/load/dependencies.h"
#include "transpiler/tree/ast.h"
#include "transpiler/tree/source_form.h"

namespace kiln {

struct SourceDigests {
  std::string macro_side;
  std::set<std::string> macro_side_vars;               // as "ns/name"
  std::map<std::string, std::string> plain_functions;  // by "ns/name"
};

class FormDigests {
 public:
  // Takes a form of the file of `ns_name` before it is analyzed, and returns its number.
  size_t Begin(const SourceForm& source, const std::string& ns_name);
  // Takes each piece that comes of it.
  void Add(size_t number, const ast::TopLevel& piece);
  SourceDigests Finish(const std::map<std::string, LoadNotes>& notes) const;

 private:
  struct Form {
    std::string ns_name;
    std::string path;
    uint64_t digest = 0;
    bool may_be_plain = false;
    std::vector<std::string> defined = {};
    std::set<std::string> named = {};
  };

  std::vector<bool> FindMacroSide(const std::map<std::string, LoadNotes>& notes) const;

  std::vector<Form> forms_;
};

}  // namespace kiln
