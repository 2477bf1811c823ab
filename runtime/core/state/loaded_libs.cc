// Keeps the names of the loaded namespaces until *loaded-libs* takes over.
#include "runtime/core/state/loaded_libs.h"

#include "runtime/core/call.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/state/namespace_list.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

constinit Value names_so_far;
constinit Value note_function;
constinit Value is_among_function;

// The JVM has no namespace for a class, and does not list core.
bool IsListable(Value name) {
  const std::string text = StrText(name);
  return text != "clojure.core" && !IsPlatformName(text);
}

Value ReadLocked(const Value& function) {
  const NamespaceLock lock;
  return function;
}

}  // namespace

void NoteLoadedLib(Value name) {
  if (!IsListable(name)) return;
  {
    const NamespaceLock lock;
    if (note_function.IsNil()) {
      names_so_far = Cons(name, names_so_far);
      return;
    }
  }
  Invoke(ReadLocked(note_function), name);
}

std::optional<bool> IsAmongLoadedLibs(Value name) {
  const Value is_among = ReadLocked(is_among_function);
  if (is_among.IsNil() || !IsListable(name)) return std::nullopt;
  return Invoke(is_among, name).IsTruthy();
}

Value HandOverLoadedLibs(Value note, Value is_among) {
  const NamespaceLock lock;
  note_function = note;
  is_among_function = is_among;
  return names_so_far;
}

}  // namespace kiln
