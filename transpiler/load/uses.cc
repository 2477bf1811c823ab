#include "transpiler/load/uses.h"

#include <utility>

#include "runtime/core/state/namespace.h"
#include "runtime/core/state/var_observer.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

Uses* recorded = nullptr;
// `kiln run` has threads, and loads core in the same way.
thread_local const Activity* innermost = nullptr;

NamespaceUse& UseOf(Value ns) { return recorded->namespaces[NameOf(NamespaceName(ns))]; }

void NoteLookup(Value ns, Value name) {
  if (!IsSymbol(name) || Activity::Ignores(ns)) return;
  NamespaceUse& use = UseOf(ns);
  use.names.insert(NameOf(name));
  if (Activity::IsLoading(ns)) use.bodies.insert(NameOf(name));
}

void NoteListing(Value ns) {
  UseOf(ns).is_listed = true;
  UseOf(ns).shows_text |= Activity::IsLoading(ns);
}

void NoteMeta(const Var* var) {
  if (!var->ns_name.IsNil()) recorded->namespaces[ToUtf8(var->ns_name)].shows_text = true;
}

void NoteStackTrace() { recorded->shows_lines = true; }

constexpr VarObserver kObserver{NoteLookup, NoteListing, NoteMeta, NoteStackTrace};

}  // namespace

void RecordUses(Uses& uses) {
  recorded = &uses;
  var_observer = &kObserver;
}

void NoteName(const Var* var) {
  if (recorded != nullptr && !var->ns_name.IsNil())
    NoteName(ToUtf8(var->ns_name), ToUtf8(var->name));
}

void NoteName(const std::string& ns_name, const std::string& name) {
  if (recorded != nullptr) recorded->namespaces[ns_name].names.insert(name);
}

void NoteBody(Value ns_name, Value name) {
  if (recorded == nullptr || ns_name.IsNil()) return;
  recorded->namespaces[ToUtf8(ns_name)].bodies.insert(ToUtf8(name));
}

void NoteLoadedPath(const std::string& path) {
  if (recorded != nullptr) recorded->loaded_paths.insert(path);
}

void NoteResourcePath(const std::string& path) {
  if (recorded != nullptr) recorded->resource_paths.insert(path);
}

Activity::Activity(Kind kind, Value ns)
    : kind_(kind), ns_(ns), outer_(std::exchange(innermost, this)) {}

Activity::~Activity() { innermost = outer_; }

bool Activity::Ignores(Value ns) {
  return innermost != nullptr && (innermost->kind_ == kBookkeeping || innermost->ns_ == ns);
}

bool Activity::IsLoading(Value ns) {
  for (const Activity* activity = innermost; activity != nullptr; activity = activity->outer_) {
    if (activity->kind_ == kLoading && activity->ns_ == ns) return true;
  }
  return false;
}

}  // namespace kiln
