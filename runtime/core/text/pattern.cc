// The type of a Pattern, apart from the engine so that printing one links no PCRE2.
#include "runtime/core/text/pattern.h"

#include "runtime/core/errors.h"
#include "runtime/core/text/pattern_program.h"

namespace kiln {
namespace {

constexpr Slots kPatternSlots{.to_string = PatternSource};

}  // namespace

constinit const Type kPatternType{
    .name = "java.util.regex.Pattern", .interfaces = kSerializable, .slots = &kPatternSlots};

Value PatternSource(Value pattern) {
  return Expect<Pattern>(pattern, kPatternType)->program->source;
}

}  // namespace kiln
