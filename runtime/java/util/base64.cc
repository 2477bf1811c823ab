// java.util's Objects, Optional and Base64.
#include <string>

#include "runtime/java/util/own_method.h"
#include "runtime/core/collections/sort.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/text_builder.h"

namespace kiln {

extern const Type kObjectUtilitiesType, kOptionalType, kBase64Type, kBase64EncoderType,
    kBase64DecoderType;
int64_t ArraysHashCode(Value array);

// Objects

bool ObjectsIsNull(Value value) { return value.IsNil(); }
bool ObjectsIsPresent(Value value) { return !value.IsNil(); }
Value ObjectsTextOr(Value value, Value fallback) {
  return value.IsNil() ? fallback : ToString(value);
}
Value ObjectsText(Value value) { return ObjectsTextOr(value, NewString("null")); }

Value ObjectsRequireSaying(Value value, Value message) {
  if (value.IsNil()) Throw(NewThrowable(kNullPointerExceptionType, message));
  return value;
}
Value ObjectsRequire(Value value) { return ObjectsRequireSaying(value, kNil); }
Value ObjectsRequireEither(Value value, Value other) {
  return ObjectsRequire(value.IsNil() ? other : value);
}
Value ObjectsRequireOrGet(Value value, Value supplier) {
  return value.IsNil() ? ObjectsRequire(CallFunctional(supplier, "get", {})) : value;
}

int64_t ObjectsCompare(Value a, Value b, Value comparator) {
  return Identical(a, b) ? 0 : Order(ObjectsRequire(comparator))(a, b);
}

int64_t ObjectsCheckRange(int64_t start, int64_t end, int64_t length) {
  CheckTextRange(start, end, length, kIndexOutOfBoundsExceptionType);
  return start;
}
int64_t ObjectsCheckSpan(int64_t start, int64_t size, int64_t length) {
  return ObjectsCheckRange(start, start + size, length);
}
int64_t ObjectsCheckIndex(int64_t index, int64_t length) {
  return ObjectsCheckSpan(index, 1, length);
}

// Optional

namespace {

struct Optional : Object {
  Value content;
};

constinit Optional empty_optional{{&kOptionalType}};

Value ContentOf(Value self) { return self.As<Optional>()->content; }

Value OptionalToString(Value self) {
  if (ContentOf(self).IsNil()) return NewString("Optional.empty");
  CheckStack();
  TextBuilder text;
  text.AppendAscii("Optional[");
  text.AppendValue(ContentOf(self));
  text.AppendAscii("]");
  return text.Finish();
}

constexpr Slots kOptionalSlots{.to_string = OptionalToString,
                               .equals =
                                   [](Value self, Value other) {
                                     CheckStack();
                                     return other.Is(kOptionalType) &&
                                            Equals(ContentOf(self), ContentOf(other));
                                   },
                               .hash_code =
                                   [](Value self) {
                                     CheckStack();
                                     return HashCode(ContentOf(self));
                                   }};

}  // namespace

Value OptionalEmpty() { return &empty_optional; }

Value OptionalOfNullable(Value content) {
  if (content.IsNil()) return OptionalEmpty();
  auto* optional = New<Optional>(kOptionalType);
  optional->content = content;
  return optional;
}

Value OptionalOf(Value content) { return OptionalOfNullable(ObjectsRequire(content)); }
bool OptionalIsEmpty(Value self) { return ContentOf(self).IsNil(); }
bool OptionalIsPresent(Value self) { return !OptionalIsEmpty(self); }
Value OptionalOrElse(Value self, Value other) {
  return OptionalIsEmpty(self) ? other : ContentOf(self);
}

Value OptionalGet(Value self) {
  if (OptionalIsEmpty(self)) ThrowNew(kNoSuchElementExceptionType, "No value present");
  return ContentOf(self);
}

Value OptionalOrElseGet(Value self, Value supplier) {
  return OptionalIsEmpty(self) ? CallFunctional(supplier, "get", {}) : ContentOf(self);
}

Value OptionalMap(Value self, Value function) {
  if (OptionalIsEmpty(self)) return self;
  return OptionalOfNullable(CallFunctional(function, "apply", {{ContentOf(self)}}));
}

Value OptionalFlatMap(Value self, Value function) {
  if (OptionalIsEmpty(self)) return self;
  return CheckReceiver(ContentOf(OptionalMap(self, function)), kOptionalType);
}

Value OptionalFilter(Value self, Value predicate) {
  const bool stays =
      OptionalIsEmpty(self) || CallFunctional(predicate, "test", {{ContentOf(self)}}).IsTruthy();
  return stays ? self : OptionalEmpty();
}

void OptionalIfPresent(Value self, Value action) {
  if (OptionalIsPresent(self)) CallFunctional(action, "accept", {{ContentOf(self)}});
}

// Base64

namespace {

constexpr std::string_view kBasicDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view kUrlDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

constexpr size_t kMimeLineLength = 76;

struct Coder : Object {
  std::string_view digits;
  bool pads;
  bool is_mime;  // it writes short lines, and reads past what is no digit
};

Value NewCoder(const Type& type, std::string_view digits, bool pads = true, bool is_mime = false) {
  auto* coder = New<Coder>(type);
  coder->digits = digits;
  coder->pads = pads;
  coder->is_mime = is_mime;
  return coder;
}

Value DecodeUnits(const Coder& coder, TextView text) {
  TextBuilder kept;
  if (coder.is_mime) {
    for (size_t i = 0; i < text.size(); ++i) {
      const bool is_digit =
          text[i] < 0x80 && coder.digits.find(static_cast<char>(text[i])) != std::string_view::npos;
      if (is_digit || text[i] == '=') kept.Append(text[i]);
    }
    text = kept.view();
  }
  size_t end = text.size();
  while (end > 0 && text[end - 1] == '=') --end;
  if (end % 4 == 1 || (end < text.size() && text.size() != (end + 3) / 4 * 4)) {
    ThrowNew(kIllegalArgumentExceptionType, "The last unit of this Base64 text is incomplete");
  }
  std::string bytes;
  uint32_t bits = 0;
  for (size_t i = 0; i < end; ++i) {
    const size_t digit =
        text[i] < 0x80 ? coder.digits.find(static_cast<char>(text[i])) : std::string_view::npos;
    if (digit == std::string_view::npos) {
      ThrowNew(kIllegalArgumentExceptionType, "Illegal base64 character %x", text[i]);
    }
    bits = bits << 6 | digit;
    if (i % 4 != 0) bytes += static_cast<char>(bits >> (6 - i % 4 * 2));
  }
  return NewByteArray(std::string_view(bytes));
}

}  // namespace

Value Base64Encoder() { return NewCoder(kBase64EncoderType, kBasicDigits); }
Value Base64UrlEncoder() { return NewCoder(kBase64EncoderType, kUrlDigits); }
Value Base64Decoder() { return NewCoder(kBase64DecoderType, kBasicDigits); }
Value Base64UrlDecoder() { return NewCoder(kBase64DecoderType, kUrlDigits); }
Value Base64MimeEncoder() { return NewCoder(kBase64EncoderType, kBasicDigits, true, true); }
Value Base64MimeDecoder() { return NewCoder(kBase64DecoderType, kBasicDigits, true, true); }
Value Base64WithoutPadding(Value self) {
  return NewCoder(kBase64EncoderType, self.As<Coder>()->digits, false, self.As<Coder>()->is_mime);
}

Value Base64EncodeToString(Value self, Value array) {
  const Coder& coder = *self.As<Coder>();
  const TextView bytes = ArrayUnits(array);
  TextBuilder text;
  uint32_t bits = 0;
  int pending = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    bits = bits << 8 | bytes[i];
    for (pending += 8; pending >= 6; pending -= 6)
      text.Append(coder.digits[bits >> (pending - 6) & 63]);
  }
  if (pending > 0) text.Append(coder.digits[bits << (6 - pending) & 63]);
  while (coder.pads && text.size() % 4 != 0) text.Append('=');
  if (!coder.is_mime) return text.Finish();
  TextBuilder lines;
  for (size_t start = 0; start < text.size(); start += kMimeLineLength) {
    if (start > 0) lines.AppendAscii("\r\n");
    lines.AppendText(text.view().Slice(start, std::min(start + kMimeLineLength, text.size())));
  }
  return lines.Finish();
}

Value Base64Encode(Value self, Value array) {
  return NewByteArray(ViewOf(Base64EncodeToString(self, array)));
}
Value Base64DecodeString(Value self, Value text) {
  return DecodeUnits(*self.As<Coder>(), ViewOf(text));
}
Value Base64Decode(Value self, Value array) {
  return DecodeUnits(*self.As<Coder>(), ArrayUnits(array));
}

constinit const Type kObjectUtilitiesType{.name = "java.util.Objects"};
constinit const Type kOptionalType{.name = "java.util.Optional", .slots = &kOptionalSlots};
constinit const Type kBase64Type{.name = "java.util.Base64"};
constinit const Type kBase64EncoderType{.name = "java.util.Base64$Encoder"};
constinit const Type kBase64DecoderType{.name = "java.util.Base64$Decoder"};

namespace {

constexpr Member kObjectsMembers[] = {
    KILN_MEMBER("static boolean equals(Object, Object)", Equals),
    KILN_MEMBER("static int hashCode(Object)", HashCode),
    KILN_MEMBER("static int hash(Object[])", ArraysHashCode),
    KILN_MEMBER("static boolean isNull(Object)", ObjectsIsNull),
    KILN_MEMBER("static boolean nonNull(Object)", ObjectsIsPresent),
    KILN_MEMBER("static String toString(Object)", ObjectsText),
    KILN_MEMBER("static String toString(Object, String)", ObjectsTextOr),
    KILN_MEMBER("static Object requireNonNull(Object)", ObjectsRequire),
    KILN_MEMBER("static Object requireNonNull(Object, String)", ObjectsRequireSaying),
    KILN_MEMBER("static Object requireNonNullElse(Object, Object)", ObjectsRequireEither),
    KILN_MEMBER("static Object requireNonNullElseGet(Object, Object)", ObjectsRequireOrGet),
    KILN_MEMBER("static int compare(Object, Object, Comparator)", ObjectsCompare),
    KILN_MEMBER("static int checkIndex(int, int)", ObjectsCheckIndex),
    KILN_MEMBER("static int checkFromToIndex(int, int, int)", ObjectsCheckRange),
    KILN_MEMBER("static int checkFromIndexSize(int, int, int)", ObjectsCheckSpan),
};
constexpr Member kOptionalMembers[] = {
    KILN_MEMBER("static Optional empty()", OptionalEmpty),
    KILN_MEMBER("static Optional of(Object)", OptionalOf),
    KILN_MEMBER("static Optional ofNullable(Object)", OptionalOfNullable),
    KILN_MEMBER("boolean isEmpty()", OptionalIsEmpty),
    KILN_MEMBER("boolean isPresent()", OptionalIsPresent),
    KILN_MEMBER("Object get()", OptionalGet),
    KILN_MEMBER("Object orElseThrow()", OptionalGet),
    KILN_MEMBER("Object orElse(Object)", OptionalOrElse),
    KILN_MEMBER("Object orElseGet(Object)", OptionalOrElseGet),
    KILN_MEMBER("Optional map(Object)", OptionalMap),
    KILN_MEMBER("Optional flatMap(Object)", OptionalFlatMap),
    KILN_MEMBER("Optional filter(Object)", OptionalFilter),
    KILN_MEMBER("void ifPresent(Object)", OptionalIfPresent),
};
constexpr Member kBase64Members[] = {
    KILN_MEMBER("static Base64$Encoder getEncoder()", Base64Encoder),
    KILN_MEMBER("static Base64$Encoder getUrlEncoder()", Base64UrlEncoder),
    KILN_MEMBER("static Base64$Decoder getDecoder()", Base64Decoder),
    KILN_MEMBER("static Base64$Encoder getMimeEncoder()", Base64MimeEncoder),
    KILN_MEMBER("static Base64$Decoder getMimeDecoder()", Base64MimeDecoder),
    KILN_MEMBER("static Base64$Decoder getUrlDecoder()", Base64UrlDecoder),
};
constexpr Member kEncoderMembers[] = {
    KILN_MEMBER("byte[] encode(byte[])", Base64Encode),
    KILN_MEMBER("String encodeToString(byte[])", Base64EncodeToString),
    KILN_MEMBER("Base64$Encoder withoutPadding()", Base64WithoutPadding),
};
constexpr Member kDecoderMembers[] = {
    KILN_MEMBER("byte[] decode(String)", Base64DecodeString),
    KILN_MEMBER("byte[] decode(byte[])", Base64Decode),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kObjectUtilitiesType, kObjectsMembers),
    KILN_CLASS(kOptionalType, kOptionalMembers),
    KILN_CLASS(kBase64Type, kBase64Members),
    KILN_CLASS(kBase64EncoderType, kEncoderMembers),
    KILN_CLASS(kBase64DecoderType, kDecoderMembers),
};

}  // namespace

KILN_MODULE(JavaUtilities, kClasses);

}  // namespace kiln
