// What a compiled program knows of itself by name. It is cut into tables, each of which the linker
// keeps, with all that it reaches, only if the program can reach the function that reads it.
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
  Span<CompiledMember> members = {};
};

// A namespace without its vars and types.
struct NamespaceOutline {
  const char* name;
  void (*preload)();  // its `load`, if programs may use it unrequired
  // A map or a Literal: its metadata, aliases, refers and imports.
  Value directory;
};

Span<const NamespaceOutline*> NamespaceOutlines();

// Every unit of the program, and so every var.
Span<const CompiledUnit*> CompiledUnits();

// The units, cut down to what the constant names in the program's lookups can mean.
Span<const CompiledUnit*> QuotedUnits();
using UnitLister = Span<const CompiledUnit*> (*)();

// The built-in classes and those of every unit. They reach no table of members.
Span<const Type*> CompiledClasses();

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
