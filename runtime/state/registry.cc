// The empty registry of a program that has none, and the bindings that loading a file makes.
#include "runtime/state/registry.h"

#include "runtime/collections/operations.h"
#include "runtime/state/core_vars.h"
#include "runtime/state/namespace.h"
#include "runtime/text/utf8.h"

namespace kiln {

[[gnu::weak]] Span<const CompiledUnit*> CompiledUnits() { return {}; }

FileBindings::FileBindings(Value ns, Value file, Value unchecked_math) {
  const Value bindings[] = {
      &var_ns,       ns, &var_file, file, &var_warn_on_reflection, kFalse, &var_unchecked_math,
      unchecked_math};
  PushBindings(NewArrayMap(bindings));
}

FileBindings::~FileBindings() { PopBindings(); }

void RunTopLevelForms(const char* ns_name, const char* file, void (*forms)()) {
  const FileBindings bindings(CreateNamespace(MakeSymbol(ns_name)), NewString(file), kFalse);
  forms();
}

}  // namespace kiln
