// clojure.lang.TaggedLiteral and clojure.lang.ReaderConditional.
#include "runtime/core/printer/tagged_literal.h"

#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

struct MarkedForm : Object {
  Value form;
  Value mark;  // the tag, or whether the conditional splices
};

Value NewMarkedForm(const Type& type, Value form, Value mark) {
  auto* marked = New<MarkedForm>(type);
  marked->form = form;
  marked->mark = mark;
  return marked;
}

}  // namespace

Value NewTaggedLiteral(Value tag, Value form) {
  return NewMarkedForm(kTaggedLiteralType, form, tag);
}
Value NewReaderConditional(Value form, bool splices) {
  return NewMarkedForm(kReaderConditionalType, form, BoxBoolean(splices));
}
Value MarkedFormForm(Value self) { return self.As<MarkedForm>()->form; }
Value MarkedFormMark(Value self) { return self.As<MarkedForm>()->mark; }

namespace {

Value LookUpPart(Value self, Value key, Value fallback) {
  if (key == KILN_KEYWORD("form")) return MarkedFormForm(self);
  const Value mark = self.Is(kTaggedLiteralType) ? KILN_KEYWORD("tag") : KILN_KEYWORD("splicing?");
  return key == mark ? MarkedFormMark(self) : fallback;
}

bool EqualsMarkedForm(Value self, Value other) {
  return other.Is(*TypeOf(self)) && Equals(MarkedFormForm(self), MarkedFormForm(other)) &&
         Equals(MarkedFormMark(self), MarkedFormMark(other));
}

int64_t HashMarkedForm(Value self) {
  const int64_t form = HashCode(MarkedFormForm(self));
  const int64_t mark = HashCode(MarkedFormMark(self));
  return static_cast<int32_t>(self.Is(kTaggedLiteralType) ? 31 * mark + form : 31 * form + mark);
}

constexpr Slots kMarkedFormSlots{
    .equals = EqualsMarkedForm,
    .hash_code = HashMarkedForm,
    .val_at = [](Value self, Value key) { return LookUpPart(self, key, kNil); },
    .val_at_or = LookUpPart};

constexpr Member kTaggedLiteralMembers[] = {
    KILN_MEMBER("static TaggedLiteral create(Symbol, Object)", NewTaggedLiteral),
    KILN_MEMBER("Symbol tag", MarkedFormMark),
    KILN_MEMBER("Object form", MarkedFormForm),
};
constexpr Member kReaderConditionalMembers[] = {
    KILN_MEMBER("static ReaderConditional create(Object, boolean)", NewReaderConditional),
    KILN_MEMBER("Boolean splicing", MarkedFormMark),
    KILN_MEMBER("Object form", MarkedFormForm),
};
constexpr HostClass kClasses[] = {
    KILN_CLASS(kTaggedLiteralType, kTaggedLiteralMembers),
    KILN_CLASS(kReaderConditionalType, kReaderConditionalMembers),
};

}  // namespace

constinit const Type kTaggedLiteralType =
    JvmClass({.name = "clojure.lang.TaggedLiteral", .slots = &kMarkedFormSlots});
constinit const Type kReaderConditionalType =
    JvmClass({.name = "clojure.lang.ReaderConditional", .slots = &kMarkedFormSlots});

KILN_MODULE(TaggedLiteral, kClasses);

}  // namespace kiln
