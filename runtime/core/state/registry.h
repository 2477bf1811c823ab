// What a compiled program knows of itself by name.
#pragma once

#include "runtime/core/state/var.h"

namespace kiln {

// A member that is written in Clojure. dynamic/clojure_members.h explains the text.
struct CompiledMember {
  const Type* owner;
  const char* text;
  Var* function;
};

// One translation unit: a namespace, or a part that a namespace loads.
struct CompiledUnit {
  const char* ns_name;
  // Runs the top-level forms of the namespace, if they are due. Null in a part.
  void (*load)();
  Span<Var*> vars;
  Span<const Type*> types;
  // A map or a Literal: the namespace's metadata, aliases, refers and imports. Nil in a part.
  Value directory;
  Span<CompiledMember> members = {};
};

// Every unit of the program, from the tables of core/program_tables.h.
Span<const CompiledUnit*> CompiledUnits();

// Calls `forms` with *ns* bound to the namespace, and *file*, *warn-on-reflection* and
// *unchecked-math* bound afresh, as loading a file does.
void RunTopLevelForms(const char* ns_name, const char* file, void (*forms)());

// How far the loading of a namespace has come. It begins cleared, and loading.h works with it.
struct LoadProgress {
  const struct Loader* loader;  // the thread that is running its forms, if any
  uint64_t round;               // in which they last began to run, or 0
  bool holds_others_up;
};

// RunTopLevelForms for a namespace, if it is due to be loaded.
void LoadIfDue(LoadProgress& progress, const char* ns_name, const char* file, void (*forms)());

}  // namespace kiln
