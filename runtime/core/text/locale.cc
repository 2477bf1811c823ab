// The type of a Locale.
#include "runtime/core/text/locale.h"

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

Locale LocaleOf(Value locale) { return Expect<LocaleObject>(locale, kLocaleType)->locale; }

namespace {

constexpr Slots kLocaleSlots{
    .to_string = [](Value self) { return NewString(self.As<LocaleObject>()->tag); },
    .hash_code = [](Value self) -> int64_t {
      int32_t hash = 0;
      for (const char letter : self.As<LocaleObject>()->tag) {
        if (letter != '_') hash = 31 * hash + ascii::ToLower(letter);
      }
      return hash;
    }};

}  // namespace

constinit const Type kLocaleType = JvmClass({.name = "java.util.Locale", .slots = &kLocaleSlots});

}  // namespace kiln
