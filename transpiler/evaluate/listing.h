// A body on its way to Code: a list of steps, with registers by number and with labels.
#pragma once

#include <vector>

#include "runtime/core/gc_containers.h"
#include "transpiler/evaluate/code.h"

namespace kiln::evaluate {

using Label = int;  // counts from kEntry
inline constexpr Label kEntry = 0;
inline constexpr Label kNoLabel = -1;

// A register or a constant.
struct Place {
  static constexpr int kNoRegister = -1;
  static constexpr int kSelf = 0;

  int index = kNoRegister;
  bool holds_objects = false;  // a constant does not, nor does the register of a primitive
  bool is_last_use = false;
  Value constant;

  bool IsConstant() const { return index == kNoRegister; }
};
using Places = GcVector<Place>;

// An Instruction to be, or else a label.
struct Step {
  Handler handler = nullptr;  // null for a label
  const void* subject = nullptr;
  Action action = nullptr;
  bool flag = false;
  bool goes_on = true;       // the next step may follow it
  bool is_brief = false;     // it calls nothing that could walk a seq
  int once_capture = -1;     // the index of the capture that it reads, if that may be cleared
  Label label = kNoLabel;    // the one that it is, or its target
  int label_count = 1;       // a Switch has a row of targets
  Label catcher = kNoLabel;  // where an exception leads
  const Site* site = nullptr;
  Place result;
  bool is_result_used = true;
  // In Listing::operands. The registers that it assigns come last, and count among its operands.
  size_t first_operand = 0;
  size_t operand_count = 0;
  size_t assigned_count = 0;
};

// It begins with the label kEntry, and a label follows each step that has a target or is a Leave.
struct Listing {
  GcVector<Step> steps;
  Places operands;
  Places parameters;  // without the running function
  int label_count = 0;
  int register_count = 0;
  int capture_count = 0;
};

const Code* Assemble(Listing& listing);

}  // namespace kiln::evaluate
