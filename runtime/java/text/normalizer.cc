// java.text.Normalizer.
#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "runtime/core/host/enum.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

extern const Type kNormalizerType, kNormalizerFormType;

namespace {

constexpr Enum kForms[] = {{{&kNormalizerFormType}, "NFD", 0},
                           {{&kNormalizerFormType}, "NFC", 1},
                           {{&kNormalizerFormType}, "NFKD", 2},
                           {{&kNormalizerFormType}, "NFKC", 3}};

}  // namespace

Value Normalize(Value sequence, Value form) {
  const int64_t ordinal = OrdinalIn(kNormalizerFormType, form);
  const int options = UTF8PROC_STABLE | (ordinal % 2 == 0 ? UTF8PROC_DECOMPOSE : UTF8PROC_COMPOSE) |
                      (ordinal >= 2 ? UTF8PROC_COMPAT : 0);
  const std::string utf8 = ToUtf8(CharSequenceToString(sequence));
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(utf8.data()), std::ssize(utf8),
                   &mapped, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owned(mapped, std::free);
  if (size < 0) ThrowNew(kOutOfMemoryErrorType, "%s", utf8proc_errmsg(size));
  return NewString(std::string_view(reinterpret_cast<const char*>(mapped), size));
}
bool IsNormalized(Value sequence, Value form) {
  return StringsEqual(Normalize(sequence, form), CharSequenceToString(sequence));
}

Value NormalizerNfd() { return &kForms[0]; }
Value NormalizerNfc() { return &kForms[1]; }
Value NormalizerNfkd() { return &kForms[2]; }
Value NormalizerNfkc() { return &kForms[3]; }
Value NormalizerFormNamed(Value name) { return EnumNamed(kForms, name); }

namespace {

constexpr Member kNormalizerMembers[] = {
    KILN_MEMBER("static String normalize(CharSequence, Normalizer$Form)", Normalize),
    KILN_MEMBER("static boolean isNormalized(CharSequence, Normalizer$Form)", IsNormalized),
};
constexpr Member kFormMembers[] = {
    KILN_MEMBER("static Normalizer$Form NFD", NormalizerNfd),
    KILN_MEMBER("static Normalizer$Form NFC", NormalizerNfc),
    KILN_MEMBER("static Normalizer$Form NFKD", NormalizerNfkd),
    KILN_MEMBER("static Normalizer$Form NFKC", NormalizerNfkc),
    KILN_MEMBER("static Normalizer$Form valueOf(String)", NormalizerFormNamed),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kNormalizerType, kNormalizerMembers),
                                  KILN_CLASS(kNormalizerFormType, kFormMembers)};

}  // namespace

constinit const Type kNormalizerType{.name = "java.text.Normalizer"};
constinit const Type kNormalizerFormType = EnumType("java.text.Normalizer$Form");

KILN_MODULE(Normalizer, kClasses);

}  // namespace kiln
