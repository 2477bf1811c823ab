// java.lang.Appendable, for builders, streams and the types of users.
#include "runtime/core/host/member.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/own_method.h"
#include "runtime/core/streams/output.h"
#include "runtime/core/text/string_builder.h"
#include "runtime/java/nio/buffer.h"

namespace kiln {
namespace {

Value TextOrNull(Value text) { return text.IsNil() ? NewString("null") : ToString(text); }

bool InheritsAppend(Value self) {
  return BuiltInTypeOf(self.object)->Implements(Interface::kAppendable);
}

}  // namespace

Value AppendableAppend(Value self, Value text) {
  KILN_PREFER_OWN(AsInstanceOf<kAppendableType>, "append", text);
  if (!InheritsAppend(self)) return CallMethodOf(self, KILN_KEYWORD("append"), text);
  if (IsBuilder(self)) return AppendToBuilder(self, ViewOf(TextOrNull(text)));
  if (IsStream(self)) {
    StreamPrint(self, text);
  } else {
    static_cast<const AppendableSlots&>(SlotsOf(self)).append(self, ViewOf(TextOrNull(text)));
  }
  return self;
}

Value AppendableAppendChar(Value self, char16_t unit) {
  if (self.object->type == &kStringWriterType && AppendQuickly(*self.As<Stream>(), unit))
    return self;
  return IsBuilder(self) ? BuilderAppendChar(self, unit) : AppendableAppend(self, BoxChar(unit));
}

Value AppendableAppendRange(Value self, Value text, int64_t start, int64_t end) {
  KILN_PREFER_OWN(AsInstanceOf<kAppendableType>, "append", text, BoxInt(start), BoxInt(end));
  if (!InheritsAppend(self)) {
    return CallMethodOf(self, KILN_KEYWORD("append"), text, BoxInt(start), BoxInt(end));
  }
  return AppendableAppend(self, Substring(TextOrNull(text), start, end));
}

namespace {

constexpr Member kAppendableMembers[] = {
    KILN_MEMBER("Appendable append(CharSequence)", AppendableAppend),
    KILN_MEMBER("Appendable append(char)", AppendableAppendChar),
    KILN_MEMBER("Appendable append(CharSequence, int, int)", AppendableAppendRange),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kAppendableType, kAppendableMembers)};

}  // namespace

KILN_MODULE(Appendable, kClasses);

}  // namespace kiln
