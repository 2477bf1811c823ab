#include "runtime/core/host/user_call.h"

#include "runtime/core/host/missing.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_slots.h"

namespace kiln {

Value CallUserMethod(Value name, Values arguments) {
  const Value self = CheckReceiver(arguments[0], kObjectType);
  const bool is_user_type = HasUserMethods(TypeOf(self));
  const Value method = FindOwnMethod(self, name, static_cast<int64_t>(arguments.size));
  if (!method.IsNil()) return InvokeWith(method, arguments);
  const std::string text = ToUtf8(name.As<Name>()->name);
  if (is_user_type) ThrowMissingMethod(self, text.c_str(), arguments.size);
  ThrowNew(kNoSuchMethodErrorType, "Kiln has no member %s of %s", text.c_str(),
           ClassOf(self)->name);
}

}  // namespace kiln
