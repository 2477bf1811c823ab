// What the subclasses of IllegalFormatException tell. Most read it from the message.
#include <cstdlib>

#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"

namespace kiln {
namespace {

std::string MessageOf(Value self) { return ToUtf8(self.As<Throwable>()->message); }

std::string AfterLastEquals(Value self) {
  const std::string message = MessageOf(self);
  return message.substr(message.rfind("= ") == std::string::npos ? 0 : message.rfind("= ") + 2);
}

}  // namespace

// What is between quotes, or else the whole message.
Value FormatErrorText(Value self) {
  const std::string message = MessageOf(self);
  const size_t start = message.find('\'') + 1;
  return NewString(start == 0 ? message : message.substr(start, message.size() - start - 1));
}
Value FormatErrorFlags(Value self) { return NewString(AfterLastEquals(self)); }
int64_t FormatErrorNumber(Value self) {
  return static_cast<int32_t>(std::strtol(AfterLastEquals(self).c_str(), nullptr, 0));
}
char16_t FormatErrorFirstLetter(Value self) { return MessageOf(self)[0]; }
char16_t FormatErrorConversion(Value self) {
  const std::string message = MessageOf(self);
  const size_t comma = message.find(',');
  return comma == std::string::npos || comma == 0 ? 0 : message[comma - 1];
}
Value FormatErrorClass(Value self) { return self.As<Throwable>()->data; }

namespace {

constexpr Member kFlags[] = {KILN_MEMBER("String getFlags()", FormatErrorText)};
constexpr Member kSpecifier[] = {KILN_MEMBER("String getFormatSpecifier()", FormatErrorText)};
constexpr Member kUnknown[] = {KILN_MEMBER("String getConversion()", FormatErrorText)};
constexpr Member kCodePoint[] = {KILN_MEMBER("int getCodePoint()", FormatErrorNumber)};
constexpr Member kPrecision[] = {KILN_MEMBER("int getPrecision()", FormatErrorNumber)};
constexpr Member kWidth[] = {KILN_MEMBER("int getWidth()", FormatErrorNumber)};
constexpr Member kMismatch[] = {KILN_MEMBER("String getFlags()", FormatErrorFlags),
                                KILN_MEMBER("char getConversion()", FormatErrorConversion)};
constexpr Member kArgument[] = {KILN_MEMBER("char getConversion()", FormatErrorFirstLetter),
                                KILN_MEMBER("Class getArgumentClass()", FormatErrorClass)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kDuplicateFormatFlagsExceptionType, kFlags),
    KILN_CLASS(kIllegalFormatFlagsExceptionType, kFlags),
    KILN_CLASS(kMissingFormatArgumentExceptionType, kSpecifier),
    KILN_CLASS(kMissingFormatWidthExceptionType, kSpecifier),
    KILN_CLASS(kUnknownFormatConversionExceptionType, kUnknown),
    KILN_CLASS(kIllegalFormatCodePointExceptionType, kCodePoint),
    KILN_CLASS(kIllegalFormatPrecisionExceptionType, kPrecision),
    KILN_CLASS(kIllegalFormatWidthExceptionType, kWidth),
    KILN_CLASS(kFormatFlagsConversionMismatchExceptionType, kMismatch),
    KILN_CLASS(kIllegalFormatConversionExceptionType, kArgument)};

}  // namespace

KILN_MODULE(FormatExceptions, kClasses);

}  // namespace kiln
