// The representation of StringBuilder and StringBuffer, which differ only in name: threads take
// turns with either.
#pragma once

#include "runtime/core/fast_paths.h"
#include "runtime/core/race_guard.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/text_view.h"

namespace kiln {

extern const Type kStringBuilderType, kStringBufferType;

inline bool IsBuilder(Value value) {
  return value.Is(kStringBuilderType) || value.Is(kStringBufferType);
}

Value NewStringBuilder();
Value NewStringBuffer();
Value NewBuilderOf(const Type& type, TextView text);
// Returns `builder`, and throws if it is of neither class.
Value AppendToBuilder(Value builder, TextView text);
// `self` must be a builder.
Value BuilderAppendChar(Value self, char16_t unit);

struct BuilderObject : Object {
  TextBuilder text;
  RaceGuard guard;
};

// The text of a builder, locked for as long as this lives. No program code may run meanwhile.
class HeldBuilder {
 public:
  KILN_INLINE explicit HeldBuilder(Value builder)
      : builder_(*builder.As<BuilderObject>()), turn_(builder_.guard) {}

  TextBuilder* operator->() const { return &builder_.text; }
  int64_t size() const { return builder_.text.size(); }
  void CheckIndex(int64_t index) const {
    if (index < 0 || index >= size()) ThrowStringIndex(index, size());
  }

 private:
  BuilderObject& builder_;
  Turn turn_;
};

TextView AppendedText(Value value);
Value BuilderAppendLong(Value self, int64_t number);
Value BuilderAppendObject(Value self, Value value);
Value BuilderToString(Value self);
int64_t BuilderLength(Value self);
char16_t BuilderCharAt(Value self, int64_t index);
Value BuilderSubstring(Value self, int64_t start, int64_t end);

}  // namespace kiln
