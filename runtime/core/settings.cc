#include "runtime/core/settings.h"

#include <cstdio>
#include <cstdlib>

namespace kiln {

size_t ReadSetting(const char* name, size_t least, size_t most, size_t fallback) {
  const char* text = getenv(name);
  if (text == nullptr || *text == '\0') return fallback;
  char* end = nullptr;
  const size_t number = strtoul(text, &end, 10);
  if (*end != '\0' || number < least || number > most) {
    fprintf(stderr, "%s must be a whole number from %zu to %zu, but it is \"%s\".\n", name, least,
            most, text);
    exit(2);
  }
  return number;
}

}  // namespace kiln
