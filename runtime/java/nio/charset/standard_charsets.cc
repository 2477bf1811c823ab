// java.nio.charset.StandardCharsets.
#include "runtime/core/host/member.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

extern constinit const Type kStandardCharsetsType{.name = "java.nio.charset.StandardCharsets"};

namespace {

constexpr Member kStandardCharsetsMembers[] = {
    KILN_MEMBER("static Charset UTF_8", Utf8Charset),
    KILN_MEMBER("static Charset ISO_8859_1", Latin1Charset),
    KILN_MEMBER("static Charset US_ASCII", AsciiCharset),
    KILN_MEMBER("static Charset UTF_16", Utf16Charset),
    KILN_MEMBER("static Charset UTF_16BE", Utf16BigCharset),
    KILN_MEMBER("static Charset UTF_16LE", Utf16LittleCharset),
    KILN_MEMBER("static Charset UTF_32", Utf32Charset),
    KILN_MEMBER("static Charset UTF_32BE", Utf32BigCharset),
    KILN_MEMBER("static Charset UTF_32LE", Utf32LittleCharset),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kStandardCharsetsType, kStandardCharsetsMembers)};

}  // namespace

KILN_MODULE(StandardCharsets, kClasses);

}  // namespace kiln
