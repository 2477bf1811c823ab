// The protected fields of java.io's streams, which a subclass from a class file may use. A method
// with the field's name reads it, and one that also takes a value sets it.
#include "runtime/core/host/member.h"
#include "runtime/core/streams/stream.h"

namespace kiln {

extern constinit const Type kProtectedFieldsType{.name = "kiln.lang.ProtectedFields"};

Value WrappedStream(Value self) { return LoadShared(self.As<Stream>()->inner); }

// Any other filter has state that belongs to the stream that it was made with.
void SetWrappedStream(Value self, Value inner) {
  const char* base = BuiltInTypeOf(self.object)->name;
  if (inner.IsNil() || !std::string_view(base).starts_with("java.io.Filter")) {
    ThrowNew(kLinkageErrorType, "Kiln cannot give a %s %s", base,
             inner.IsNil() ? "null as its stream" : "another stream");
  }
  self.As<Stream>()->depth = kDeepChain;  // The chain may now be a ring.
  StoreShared(self.As<Stream>()->inner, inner);
}

// Kiln's own methods do not take this lock, but have one of their own.
Value LockOfStream(Value self) { return self; }

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static InputStream in(FilterInputStream)", WrappedStream),
    KILN_MEMBER("static void in(FilterInputStream, InputStream)", SetWrappedStream),
    KILN_MEMBER("static Reader in(FilterReader)", WrappedStream),
    KILN_MEMBER("static void in(FilterReader, Reader)", SetWrappedStream),
    KILN_MEMBER("static OutputStream out(FilterOutputStream)", WrappedStream),
    KILN_MEMBER("static void out(FilterOutputStream, OutputStream)", SetWrappedStream),
    KILN_MEMBER("static Writer out(FilterWriter)", WrappedStream),
    KILN_MEMBER("static void out(FilterWriter, Writer)", SetWrappedStream),
    KILN_MEMBER("static Object lock(Reader)", LockOfStream),
    KILN_MEMBER("static Object lock(Writer)", LockOfStream),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kProtectedFieldsType, kMembers)};

}  // namespace

KILN_MODULE(ProtectedFields, kClasses);

}  // namespace kiln
