// What the build of a target has seen of other namespaces. Nothing else of them can have affected
// its outputs. driver/digests.h says what becomes of this.
#pragma once

#include <map>
#include <set>
#include <string>

#include "runtime/core/state/var.h"

namespace kiln {

struct NamespaceUse {
  std::set<std::string> names;   // those that were sought, with or without success
  std::set<std::string> bodies;  // the functions whose source was interpreted
  bool is_listed = false;        // so any new name counts
  bool shows_text = false;       // a var's metadata was read, which has its docstring and its line
};

struct Uses {
  std::map<std::string, NamespaceUse> namespaces;
  std::set<std::string> loaded_paths;    // the sources of dependencies whose forms have run
  std::set<std::string> resource_paths;  // of which some may be sources too
  bool shows_lines = false;  // a stack trace was read, which may have any line of a loaded source
};

// From now on, adds to `uses`, which must outlive the build.
void RecordUses(Uses& uses);

void NoteName(const Var* var);
void NoteName(const std::string& ns_name, const std::string& name);
void NoteBody(Value ns_name, Value name);  // both are strings
void NoteLoadedPath(const std::string& path);
void NoteResourcePath(const std::string& path);

// While it lives, it says what the transpiler is doing, and so which lookups are uses.
class Activity {
 public:
  enum Kind : uint8_t {
    kBookkeeping,  // none are
    // The source of the dependency `ns`. Its digests cover what its own names mean in it.
    kLoading,
    kAnalyzingBody,
    kRunning,  // all are
  };

  explicit Activity(Kind kind, Value ns = kNil);
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity();

  static bool Ignores(Value ns);
  // If so, which of its vars exist depends on the order of its forms.
  static bool IsLoading(Value ns);

 private:
  Kind kind_;
  Value ns_;
  const Activity* outer_;
};

}  // namespace kiln
