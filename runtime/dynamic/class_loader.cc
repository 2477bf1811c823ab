// Finding classes and resources by name. A program has one class loader, which knows what was
// compiled into it.
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/java/net/resource.h"

namespace kiln {

extern const Type kClassLoaderType, kRtType, kThreadType;
constinit const Type kClassLoaderType{.name = "java.lang.ClassLoader"};

Value TheClassLoader() {
  static constinit const Object loader{&kClassLoaderType};
  return &loader;
}
Value ClassLoaderOf(Value /*self*/) { return TheClassLoader(); }

Value ClassForName(Value name) {
  const std::string text = ToUtf8(name);
  if (const Type* type = FindClass(text)) return ClassValue(*type);
  if (JvmMayHaveClass(text)) {
    ThrowNew(kNoClassDefFoundErrorType, "Kiln does not support the class %s", text.c_str());
  }
  Throw(NewThrowable(kClassNotFoundExceptionType, name));
}
Value ClassForNameIn(Value name, bool /*initializes*/, Value /*loader*/) {
  return ClassForName(name);
}

Value ClassLoaderLoad(Value /*self*/, Value name) { return ClassForName(name); }
Value ClassLoaderResource(Value /*self*/, Value name) { return ResourceUrl(name); }
Value ClassLoaderOpenResource(Value /*self*/, Value name) {
  const Value url = ResourceUrl(name);
  return url.IsNil() ? kNil : OpenResource(StrText(url));
}

namespace {

constexpr Member kClassLoaderMembers[] = {
    KILN_MEMBER("static ClassLoader getSystemClassLoader()", TheClassLoader),
    KILN_MEMBER("static URL getSystemResource(String)", ResourceUrl),
    KILN_MEMBER("Class loadClass(String)", ClassLoaderLoad),
    KILN_MEMBER("URL getResource(String)", ClassLoaderResource),
    KILN_MEMBER("InputStream getResourceAsStream(String)", ClassLoaderOpenResource),
};
constexpr Member kClassMembers[] = {
    KILN_MEMBER("static Class forName(String)", ClassForName),
    KILN_MEMBER("static Class forName(String, boolean, ClassLoader)", ClassForNameIn),
    KILN_MEMBER("ClassLoader getClassLoader()", ClassLoaderOf),
};
constexpr Member kRtMembers[] = {
    KILN_MEMBER("static Class classForName(String)", ClassForName),
    KILN_MEMBER("static Class classForNameNonLoading(String)", ClassForName),
    KILN_MEMBER("static ClassLoader baseLoader()", TheClassLoader),
    KILN_MEMBER("static ClassLoader makeClassLoader()", TheClassLoader),
};
constexpr Member kThreadMembers[] = {
    KILN_MEMBER("ClassLoader getContextClassLoader()", ClassLoaderOf)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kClassLoaderType, kClassLoaderMembers), KILN_CLASS(kClassType, kClassMembers),
    KILN_CLASS(kRtType, kRtMembers), KILN_CLASS(kThreadType, kThreadMembers)};

}  // namespace

KILN_MODULE(ClassLoader, kClasses);

}  // namespace kiln
