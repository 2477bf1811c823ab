// Making a builder, appending to it, and its slots.
#include "runtime/core/text/string_builder.h"

#include <new>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/memory.h"

namespace kiln {
namespace {

[[gnu::noinline]] Value AppendCharSlowly(Value builder, char16_t unit) {
  HeldBuilder(builder)->Append(unit);
  return builder;
}

[[gnu::noinline]] Value AppendObjectSlowly(Value builder, Value value) {
  if (value.IsChar()) return AppendCharSlowly(builder, value.AsChar());
  if (value.IsFixnum()) return BuilderAppendLong(builder, value.AsFixnum());
  if (value.IsSmall(SmallKind::kInteger)) return BuilderAppendLong(builder, value.AsSmallInteger());
  return AppendToBuilder(builder, AppendedText(value));
}

KILN_INLINE BuilderObject* NewBuilder(const Type& type) {
  auto* builder = new (Allocate(sizeof(BuilderObject))) BuilderObject{{&type}, {}, {}};
  builder->guard.Adopt();
  return builder;
}

}  // namespace

TextView AppendedText(Value value) {
  const Value text = value.IsNil() ? kNil : ToString(value);
  return text.IsNil() ? std::string_view("null") : ViewOf(text);
}

Value AppendToBuilder(Value builder, TextView text) {
  if (!IsBuilder(builder)) ThrowWrongType(builder, kStringBuilderType);
  HeldBuilder(builder)->AppendText(text);
  return builder;
}

Value NewStringBuilder() { return NewBuilder(kStringBuilderType); }
Value NewStringBuffer() { return NewBuilder(kStringBufferType); }
Value NewBuilderOf(const Type& type, TextView text) {
  BuilderObject* builder = NewBuilder(type);
  if (!builder->text.AppendInPlace(text)) builder->text.AppendText(text);
  return builder;
}

Value BuilderAppendChar(Value self, char16_t unit) {
  BuilderObject& builder = *self.As<BuilderObject>();
  if (KILN_LIKELY(builder.guard.EnterAsMaker())) {
    const bool had_room = builder.text.AppendInPlace(unit);
    builder.guard.LeaveAsMaker();
    if (KILN_LIKELY(had_room)) return self;
  }
  KILN_TAIL_CALL return AppendCharSlowly(self, unit);
}
Value BuilderAppendLong(Value self, int64_t number) {
  HeldBuilder(self)->AppendLong(number);
  return self;
}
Value BuilderAppendObject(Value self, Value value) {
  BuilderObject& builder = *self.As<BuilderObject>();
  if (KILN_LIKELY(builder.guard.EnterAsMaker())) {
    const bool is_done = value.IsChar()
                             ? builder.text.AppendInPlace(value.AsChar())
                             : IsString(value) && builder.text.AppendInPlace(ViewOf(value));
    builder.guard.LeaveAsMaker();
    if (KILN_LIKELY(is_done)) return self;
  }
  KILN_TAIL_CALL return AppendObjectSlowly(self, value);
}

Value BuilderToString(Value self) { return HeldBuilder(self)->Finish(); }
int64_t BuilderLength(Value self) { return HeldBuilder(self).size(); }
char16_t BuilderCharAt(Value self, int64_t index) {
  const HeldBuilder text(self);
  text.CheckIndex(index);
  return text->At(index);
}
Value BuilderSubstring(Value self, int64_t start, int64_t end) {
  const HeldBuilder text(self);
  CheckTextRange(start, end, text.size());
  return CopyToString(text->view().Slice(start, end));
}

namespace {

constexpr Slots kBuilderSlots{
    .to_string = BuilderToString,
    .compare_to =
        [](Value self, Value other) {
          return CompareStrings(BuilderToString(self),
                                BuilderToString(CheckReceiver(other, *TypeOf(self))));
        },
    .length = BuilderLength,
    .char_at = BuilderCharAt,
    .sub_sequence = BuilderSubstring,
};

}  // namespace

constinit const Type kStringBuilderType =
    JvmClass({.name = "java.lang.StringBuilder", .slots = &kBuilderSlots});
constinit const Type kStringBufferType =
    JvmClass({.name = "java.lang.StringBuffer", .slots = &kBuilderSlots});

}  // namespace kiln
