// What the generated definition of an exported function needs.
#pragma once

#include "runtime/core/state/var.h"
#include "runtime/interop/callback.h"

namespace kiln::interop {

// Loads on the first call of one of its functions.
class ExportedNamespace {
 public:
  // `prepare` does for the namespace's library what main() does for a program before it loads one.
  constexpr ExportedNamespace(void (*prepare)(), void (*load)()) : prepare_(prepare), load_(load) {}

  // Waits for any other thread that is loading. If loading threw, every call throws that again.
  void EnsureLoaded() {
    if (KILN_UNLIKELY(!__atomic_load_n(&is_loaded_, __ATOMIC_ACQUIRE))) Load();
  }

 private:
  void Load();

  void (*prepare_)();
  void (*load_)();
  bool is_loaded_ = false;
  bool has_started_ = false;
  Value failure_;
};

// Throws the failure to convert the result of `var` again, with the var's name.
[[noreturn, gnu::cold]] void ThrowBadResult(const Var& var, Value failure);

template <typename R, typename... Arguments>
R CallExport(ExportedNamespace& ns, Var& var, const Arguments&... arguments) {
  return EnterClojure([&]() -> R {
    ns.EnsureLoaded();
    const Value result = InvokeOn(DerefVar(var), ToClojure(arguments)...);
    try {
      return ConvertResult<R>(result);
    } catch (const Thrown& thrown) {
      ThrowBadResult(var, thrown.value());
    }
  });
}

}  // namespace kiln::interop
