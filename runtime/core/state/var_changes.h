// What the runtime does with vars beyond what generated code needs: changing them by reflection,
// and carrying bindings to other threads.
#pragma once

#include "runtime/core/state/var.h"
#include "runtime/core/thread_context.h"

namespace kiln {

// The root, whatever the bindings; an Unbound if there is none.
Value RootOf(Var& var);
// Throws IllegalStateException, with the remedy, if compiled code would not see a change to `var`.
void CheckNotLinked(const Var& var);
// DefineRoot, for any change that the transpiler has not checked.
void ChangeRoot(Var& var, Value root);
// Replaces all of the metadata, :name and :ns included.
void ReplaceVarMeta(Var& var, Value meta);

bool IsThreadBound(Var& var);
// PushBindings, from vars and values in turn.
void PushBindingPairs(Values vars_and_values);
// A map from each var that the calling thread has bound to its value.
Value ThreadBindings();

inline Value CurrentBindingFrame() { return thread_context.bindings; }
// The calling thread's bindings, for another thread to share. That thread cannot `set!` them.
Value ConveyedBindingFrame();

// Gives the calling thread the bindings of `frame` while it lives, and undoes any made meanwhile.
class UsingBindingFrame {
 public:
  explicit UsingBindingFrame(Value frame) : outer_(thread_context.bindings) {
    thread_context.bindings = frame;
  }
  UsingBindingFrame(const UsingBindingFrame&) = delete;
  UsingBindingFrame& operator=(const UsingBindingFrame&) = delete;
  ~UsingBindingFrame() { thread_context.bindings = outer_; }

 private:
  Value outer_;
};

extern const Type kBindingFrameType;

}  // namespace kiln
