// Finding classes and resources by name. A program's own class loader knows what was compiled into
// it. Those that it makes are written in Clojure.
#include "runtime/dynamic/class_loader.h"

#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/class_hooks.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/thread_context.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/java/lang/thread_state.h"
#include "runtime/java/net/resource.h"

namespace kiln {

extern const Type kClassLoaderType, kResourcesType, kRtType, kThreadType, kInputStreamType,
    kUrlType;
constinit const Type kClassLoaderType{.name = "java.lang.ClassLoader"};

namespace {

// The element class of an array class's name, given what follows the first '['.
const Type* ComponentNamed(std::string_view descriptor, ClassFinder find) {
  static constexpr std::string_view kLetters = "JISBDFCZ";
  static constexpr const Type* kPrimitives[] = {
      &kPrimitiveLong,   &kPrimitiveInt,   &kPrimitiveShort, &kPrimitiveByte,
      &kPrimitiveDouble, &kPrimitiveFloat, &kPrimitiveChar,  &kPrimitiveBoolean};
  if (descriptor.starts_with('[')) return FindClassOrArray(descriptor, find);
  if (descriptor.starts_with('L') && descriptor.ends_with(';')) {
    return find(descriptor.substr(1, descriptor.size() - 2));
  }
  const size_t index = descriptor.size() == 1 ? kLetters.find(descriptor) : std::string_view::npos;
  return index == std::string_view::npos ? nullptr : kPrimitives[index];
}

Value ExpectClass(Value name, ClassFinder find) {
  const std::string text = ToUtf8(name);
  if (const Type* type = FindClassOrArray(text, find)) return ClassValue(*type);
  if (JvmMayHaveClass(text)) {
    ThrowNew(kNoClassDefFoundErrorType, "Kiln does not support the class %s", text.c_str());
  }
  Throw(NewThrowable(kClassNotFoundExceptionType, name));
}

}  // namespace

const Type* FindClassOrArray(std::string_view name, ClassFinder find) {
  if (!name.starts_with('[')) return find(name);
  CheckStack();
  const Type* component = ComponentNamed(name.substr(1), find);
  return component == nullptr ? nullptr : ArrayTypeOf(*component);
}

Value TheClassLoader() {
  static constinit const Object loader{&kClassLoaderType};
  return &loader;
}
Value ClassLoaderOf(Value /*self*/) { return TheClassLoader(); }

static Value Initialized(Value class_value) {
  RunStaticInitializer(*AsClass(class_value));
  return class_value;
}

static Value CompiledClass(Value name) {
  return ExpectClass(name,
                     [](std::string_view text) { return FindClassAmong(CompiledClasses(), text); });
}
Value ClassLoaderLoad(Value self, Value name) {
  KILN_PREFER_OWN(AsInstanceOf<kClassType>, "loadClass", name);
  return CompiledClass(name);
}
Value ClassForName(Value name) { return Initialized(CompiledClass(name)); }
Value ClassForQuotedName(Value name) { return Initialized(ExpectClass(name, FindQuotedClass)); }
Value ClassForNameIn(Value name, bool initializes, Value loader) {
  const Value found = loader.IsNil() ? CompiledClass(name) : ClassLoaderLoad(loader, name);
  return initializes ? Initialized(found) : found;
}

Value ClassLoaderResource(Value self, Value name) {
  KILN_PREFER_OWN(AsInstanceOf<kUrlType>, "getResource", name);
  return ResourceUrl(name);
}
Value ClassLoaderOpenResource(Value self, Value name) {
  KILN_PREFER_OWN(AsInstanceOf<kInputStreamType>, "getResourceAsStream", name);
  const Value url = ResourceUrl(name);
  return url.IsNil() ? kNil : OpenResource(StrText(url));
}

// A name without a leading slash is in the folder of the class's package.
static Value ResourceNameFrom(Value type, Value name) {
  const std::string text = ToUtf8(ExpectString(name));
  if (text.starts_with('/')) return NewString(text.substr(1));
  const Type* element = AsClass(type);
  while (element->kind == TypeKind::kArray) element = element->component;
  std::string folder = element->name;
  folder.resize(folder.rfind('.') + 1);
  std::ranges::replace(folder, '.', '/');
  return NewString(folder + text);
}
Value ClassResource(Value self, Value name) { return ResourceUrl(ResourceNameFrom(self, name)); }
Value ClassOpenResource(Value self, Value name) {
  return ClassLoaderOpenResource(TheClassLoader(), ResourceNameFrom(self, name));
}

Value ThreadContextLoader(Value self) {
  return self.As<Thread>()->has_loader ? LoadShared(self.As<Thread>()->loader)
                                       : ClassLoaderOf(self);
}
void ThreadSetContextLoader(Value self, Value loader) {
  StoreShared(self.As<Thread>()->loader, loader);
  self.As<Thread>()->has_loader = true;
}

// As clojure.java.io/resource. A build has no threads, and so no loader of a thread's own.
Value ContextResource(Value name) {
  const Value loader = outside_world_guard != nullptr ? kNil : ThreadContextLoader(ThreadCurrent());
  return loader.IsNil() ? ResourceUrl(name) : ClassLoaderResource(loader, name);
}

namespace {

constexpr Member kResourcesMembers[] = {
    KILN_MEMBER("static URL findInContext(String)", ContextResource)};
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
    KILN_MEMBER("URL getResource(String)", ClassResource),
    KILN_MEMBER("InputStream getResourceAsStream(String)", ClassOpenResource),
};
constexpr Member kRtMembers[] = {
    KILN_MEMBER("static Class classForName(String)", ClassForName),
    KILN_MEMBER("static Class classForNameNonLoading(String)", ClassForName),
    KILN_MEMBER("static ClassLoader baseLoader()", TheClassLoader),
    KILN_MEMBER("static ClassLoader makeClassLoader()", TheClassLoader),
};
constexpr Member kThreadMembers[] = {
    KILN_MEMBER("ClassLoader getContextClassLoader()", ThreadContextLoader),
    KILN_MEMBER("void setContextClassLoader(ClassLoader)", ThreadSetContextLoader)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kClassLoaderType, kClassLoaderMembers), KILN_CLASS(kClassType, kClassMembers),
    KILN_CLASS(kResourcesType, kResourcesMembers), KILN_CLASS(kRtType, kRtMembers),
    KILN_CLASS(kThreadType, kThreadMembers)};

}  // namespace

KILN_MODULE(ClassLoader, kClasses);

}  // namespace kiln
