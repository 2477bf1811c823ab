// The registry, gathered from a program's tables, and the bindings that loading a file makes.
#include "runtime/core/state/registry.h"

#include <algorithm>
#include <vector>

#include "runtime/core/collections/operations.h"
#include "runtime/core/program_tables.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/namespace.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

KILN_READ_PROGRAM_TABLES(outlines, const NamespaceOutline*)
KILN_READ_PROGRAM_TABLES(units, const CompiledUnit*)
KILN_READ_PROGRAM_TABLES(quoted, UnitLister)
KILN_READ_PROGRAM_TABLES(classes, const Type*)

namespace {

// The items of all the tables, each once.
template <typename Item>
Span<Item> Merged(Span<Span<Item>> tables) {
  if (tables.size == 1) return tables[0];
  auto& items = *new std::vector<Item>;
  for (const Span<Item> table : tables) {
    for (const Item item : table) {
      if (std::ranges::count(items, item) == 0) items.push_back(item);
    }
  }
  return items;
}

}  // namespace

Span<const NamespaceOutline*> NamespaceOutlines() {
  static const auto outlines = Merged(outlines_tables());
  return outlines;
}

Span<const CompiledUnit*> CompiledUnits() {
  static const auto units = Merged(units_tables());
  return units;
}

Span<const CompiledUnit*> QuotedUnits() {
  static const auto units = [] {
    std::vector<Span<const CompiledUnit*>> tables;
    for (const Span<UnitLister> table : quoted_tables()) tables.push_back(table[0]());
    return Merged<const CompiledUnit*>(tables);
  }();
  return units;
}

Span<const Type*> CompiledClasses() {
  static const auto classes = Merged(classes_tables());
  return classes;
}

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
