// Puts a String in the form that a search needs.
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/widths.h"
#include "runtime/java/util/regex/engine.h"
#include "runtime/java/util/regex/scanner.h"

namespace kiln::regex {
namespace {

// From this length on, preparing a subject costs more than a search usually does.
constexpr size_t kLongSubject = 256;

constinit const Subject* recent_long_subject = nullptr;

KILN_INLINE char16_t* CopyAsWide(TextView text) {
  auto* units = static_cast<char16_t*>(AllocatePointerFree(2 * (text.size() + 1)));
  if (text.is_wide()) {
    text.CopyTo(units, true);
  } else {
    Widen(text.narrow(), text.size(), units);
  }
  return units;
}

// By the blocks that have non-spacing marks, which spares a program the Unicode tables.
bool MayBeMark(char16_t unit) {
  return unit >= 0x300 && (unit < 0x370 || IsBetween(unit, 0x483, 0x1DFF) ||
                           IsBetween(unit, 0x20D0, 0x20FF) || IsBetween(unit, 0x2CEF, 0x2DFF) ||
                           IsBetween(unit, 0x302A, 0x302D) || IsBetween(unit, 0x3099, 0x309A) ||
                           IsBetween(unit, 0xA66F, 0xABFF) || IsBetween(unit, 0xFB1E, 0xFE2F));
}

KILN_INLINE void ScanSubject(Value string, Subject& subject) {
  const TextView text = ViewOf(string);
  const char16_t* units = text.is_wide() ? text.wide() : CopyAsWide(text);
  subject = {string, units, units, false};
  char16_t* repaired = nullptr;
  for (size_t i = 0; text.is_wide() && i < text.size(); ++i) {
    subject.may_have_marks |= MayBeMark(units[i]);
    if (!IsSurrogate(units[i])) continue;
    if (text.CodePointAt(i) >= kFirstSupplementary) {
      subject.has_pairs = true;
      ++i;
    } else {
      if (repaired == nullptr) subject.valid_units = repaired = CopyAsWide(text);
      repaired[i] = kSurrogateStandIn;
    }
  }
}

}  // namespace

void PrepareSubject(Value string, Subject& subject) {
  const bool is_long = ExpectString(string)->length >= kLongSubject;
  const Subject* recent =
      is_long ? __atomic_load_n(&recent_long_subject, __ATOMIC_ACQUIRE) : nullptr;
  if (recent != nullptr && recent->string == string) {
    subject = *recent;
    return;
  }
  ScanSubject(string, subject);
  if (is_long) __atomic_store_n(&recent_long_subject, GcNew<Subject>(subject), __ATOMIC_RELEASE);
}

}  // namespace kiln::regex
