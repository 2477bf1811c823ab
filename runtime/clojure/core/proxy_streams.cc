// The streams that `proxy` makes: their operations call Clojure functions.
#include <cstdio>

#include "runtime/core/call.h"
#include "runtime/core/collections/array.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

struct ProxyStream : Stream {
  Value methods;  // a map from keywords to functions, which take the stream first
  // Whether `read` or `write` is defined for a single item, and for a range of an array.
  bool takes_single;
  bool takes_range;
};

// Lets go of a stream's lock while a method runs, since the method may use the stream.
class Unlocked {
 public:
  explicit Unlocked(Stream& stream) : mutex_(stream.mutex) { pthread_mutex_unlock(&mutex_.native); }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { pthread_mutex_lock(&mutex_.native); }

 private:
  Mutex& mutex_;
};

Value FindMethod(Value self, Value name) { return Get(self.As<ProxyStream>()->methods, name); }

Value AbstractMethod(Value self, Value name) {
  const Value method = FindMethod(self, name);
  if (method.IsNil()) {
    ThrowNew(kUnsupportedOperationExceptionType, "%s", ToUtf8(name.As<Name>()->name).c_str());
  }
  return method;
}

// `flush` and `close` are abstract in the character streams, and do nothing in the byte streams.
void CallPlainMethod(Stream& stream, Value name) {
  const Unlocked unlocked(stream);
  const Value method = stream.is_text ? AbstractMethod(&stream, name) : FindMethod(&stream, name);
  if (!method.IsNil()) Invoke(method, &stream);
}

Array* NewUnitArray(const Stream& stream, size_t length) {
  return NewArray(stream.is_text ? kCharArrayType : kByteArrayType, length);
}

size_t ReadByMethod(Stream& stream, void* units, size_t capacity) {
  const auto& self = static_cast<ProxyStream&>(stream);
  const Unlocked unlocked(stream);
  const Value read = AbstractMethod(&stream, KILN_KEYWORD("read"));
  if (self.takes_single && (capacity == 1 || !self.takes_range)) {
    const int64_t unit = UncheckedToInt(Invoke(read, &stream));
    if (unit < 0) return 0;
    const auto wide = static_cast<char16_t>(unit);  // a byte is its low half on both targets
    TextView(&wide, 1, stream.is_text).CopyTo(units, stream.is_text);
    return 1;
  }
  const Value array = NewUnitArray(stream, capacity);
  int64_t count = 0;
  while (count == 0)
    count = UncheckedToInt(Invoke(read, &stream, array, BoxInt(0), BoxInt(capacity)));
  if (count < 0) return 0;
  ArrayUnits(array, 0, count).CopyTo(units, stream.is_text);
  return count;
}

size_t AvailableByMethod(Stream& stream) {
  const Unlocked unlocked(stream);
  const Value method =
      FindMethod(&stream, stream.is_text ? KILN_KEYWORD("ready") : KILN_KEYWORD("available"));
  if (method.IsNil()) return 0;
  const Value answer = Invoke(method, &stream);
  return stream.is_text ? answer.IsTruthy() : UncheckedToInt(answer);
}

void CallWrite(Values self_and_arguments) {
  InvokeWith(AbstractMethod(self_and_arguments[0], KILN_KEYWORD("write")), self_and_arguments);
}

void WriteByMethod(Stream& stream, TextView units) {
  const auto& self = static_cast<ProxyStream&>(stream);
  const Unlocked unlocked(stream);
  if (self.is_text && self.takes_single) return CallWrite({{&stream, CopyToString(units)}});
  Array* array = NewUnitArray(stream, units.size());
  units.CopyTo(array->elements<void*>(), stream.is_text);
  if (!self.takes_range) return CallWrite({{&stream, array}});
  CallWrite({{&stream, array, BoxInt(0), BoxInt(units.size())}});
}

// What closing means is up to the method, so the stream itself stays open.
void CloseByMethod(Stream& stream) {
  stream.is_closed = false;
  CallPlainMethod(stream, KILN_KEYWORD("close"));
}

void FlushByMethod(Stream& stream) {
  const bool is_closing = stream.is_closed;
  if (!is_closing) CallPlainMethod(stream, KILN_KEYWORD("flush"));
}

constexpr StreamOperations kProxyOperations{.read = ReadByMethod,
                                            .available = AvailableByMethod,
                                            .write = WriteByMethod,
                                            .call_write = CallWrite,
                                            .drain = FlushByMethod,
                                            .release = CloseByMethod};

Value ProxyText(Value self) {
  const Value method = FindMethod(self, KILN_KEYWORD("toString"));
  if (!method.IsNil()) return CheckReceiver(Invoke(method, self), kStringType);
  char hash[sizeof "@ffffffff"];
  std::snprintf(hash, sizeof hash, "@%x", static_cast<uint32_t>(HashCode(self)));
  return NewString(std::string(TypeOf(self)->name) + hash);
}

constexpr Slots kProxySlots{.to_string = ProxyText, .deref = [](Value self) {
                              return Invoke(AbstractMethod(self, KILN_KEYWORD("deref")), self);
                            }};

constexpr Type ProxyType(const char* name, const Type& base, InterfaceSet interfaces) {
  return {.name = name, .superclass = &base, .interfaces = interfaces, .slots = &kProxySlots};
}

constinit const Type kProxyTypes[] = {
    ProxyType("kiln.proxy$java.io.Writer", kWriterType, kWriterInterfaces),
    ProxyType("kiln.proxy$java.io.Writer$IDeref", kWriterType, kWriterInterfaces | kIDeref),
    ProxyType("kiln.proxy$java.io.Reader", kReaderType, kReaderInterfaces),
    ProxyType("kiln.proxy$java.io.OutputStream", kOutputStreamType, kOutputStreamInterfaces),
    ProxyType("kiln.proxy$java.io.InputStream", kInputStreamType, kCloseable),
};

}  // namespace

Value NewProxyStream(Value base, bool derefs, Value methods, bool takes_single, bool takes_range) {
  for (const Type& type : kProxyTypes) {
    if (ClassValue(*type.superclass) != base || type.Implements(Interface::kIDeref) != derefs)
      continue;
    auto* stream = NewStream<ProxyStream>(type, kProxyOperations);
    stream->methods = methods;
    stream->takes_single = takes_single;
    stream->takes_range = takes_range;
    return stream;
  }
  ThrowNew(kLinkageErrorType, "Kiln cannot make this proxy of %s", StrText(base).c_str());
}

extern const Type kProxiesType;
constinit const Type kProxiesType{.name = "kiln.lang.Proxies"};

namespace {

constexpr Member kProxiesMembers[] = {
    KILN_MEMBER("static Object stream(Object, boolean, Object, boolean, boolean)", NewProxyStream)};
constexpr HostClass kClasses[] = {KILN_CLASS(kProxiesType, kProxiesMembers)};

}  // namespace

KILN_MODULE(ProxyStreams, kClasses);

}  // namespace kiln
