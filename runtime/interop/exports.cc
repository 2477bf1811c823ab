// Loading namespaces for a program whose main() is not Kiln's.
#include "runtime/interop/exports.h"

#include <mutex>

#include "runtime/java/lang/exit.h"

namespace kiln {

void PrepareForExports() { interop::ExpectCallsFromCpp(); }

namespace interop {

void ExportedNamespace::Load() {
  // One lock serves all, since namespaces require one another. A top-level form may call C++ that
  // calls back, and then sees what has been defined so far.
  static auto& mutex = *new std::recursive_mutex;
  const std::lock_guard locked(mutex);
  if (!failure_.IsNil()) Throw(failure_);
  if (std::exchange(has_started_, true)) return;
  try {
    prepare_();
    load_();
  } catch (const Thrown& thrown) {
    failure_ = thrown.value();
    throw;
  }
  __atomic_store_n(&is_loaded_, true, __ATOMIC_RELEASE);
}

void ThrowBadResult(const Var& var, Value failure) {
  ThrowNew(*failure.object->type, "The result of %s/%s does not fit its type hint: %s",
           ToUtf8(var.ns_name).c_str(), ToUtf8(var.name).c_str(),
           StrText(ThrowableMessage(failure)).c_str());
}

}  // namespace interop
}  // namespace kiln
