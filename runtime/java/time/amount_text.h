// The ISO 8601 text of a Duration or a Period.
#pragma once

#include <charconv>
#include <string>

#include "runtime/core/murmur.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/temporal.h"

namespace kiln {

// Reads the ISO 8601 form of an amount, such as "-P1DT2.5S".
class AmountReader {
 public:
  AmountReader(Value text, const char* class_name)
      : original_(text),
        class_name_(class_name),
        text_(ToUtf8(ToString(CheckReceiver(text, kCharSequenceType)))) {
    for (char& letter : text_) letter = ascii::ToUpper(letter);
    sign_ = TakeSign();
    if (!Take('P') || text_.ends_with('T') || at_ == text_.size()) Fail();
  }

  bool Take(char letter) {
    if (text_[at_] != letter) return false;
    ++at_;
    return true;
  }

  // The number before `letter`, if that comes next, times `scale`. Seconds may have a fraction.
  Nanoseconds Part(char letter, int64_t scale = 1) {
    const size_t start = at_;
    const int64_t sign = TakeSign();
    uint64_t whole = 0;
    const auto [end, error] = std::from_chars(&text_[at_], text_.data() + text_.size(), whole);
    at_ = end - text_.data();
    Nanoseconds amount = Nanoseconds{whole} * scale;
    if (letter == 'S' && (Take('.') || Take(','))) {
      for (int64_t weight = scale / 10; weight > 0 && ascii::IsDigit(text_[at_]); weight /= 10) {
        amount += (text_[at_++] - '0') * weight;
      }
    }
    if (error == std::errc() && Take(letter)) return amount * sign * sign_;
    at_ = start;
    return 0;
  }

  void Finish() const {
    if (at_ != text_.size()) Fail();
  }

 private:
  int64_t TakeSign() { return Take('+') || !Take('-') ? 1 : -1; }
  [[noreturn]] void Fail() const {
    ThrowUnparsable(original_, 0, std::string("Text cannot be parsed to a ") + class_name_);
  }

  Value original_;
  const char* class_name_;
  std::string text_;
  size_t at_ = 0;
  int64_t sign_;
};

inline std::string PartText(int64_t number, char letter) {
  return number == 0 ? "" : Padded(number, 1) + letter;
}

}  // namespace kiln
