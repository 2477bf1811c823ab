// The members of System, other than its streams.
#include "runtime/java/lang/system.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <ctime>

#include "runtime/core/collections/array_elements.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/core/declared_world.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/memory.h"
#include "runtime/core/state/waiting.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/time/legacy_zone.h"
#include "runtime/java/lang/exit.h"

namespace kiln {
namespace {

#if defined(__aarch64__)
constexpr char kArchitecture[] = "aarch64";
#else
constexpr char kArchitecture[] = "amd64";
#endif

// The JDK whose behaviour Kiln follows. Libraries choose features by it.
constexpr char kJavaRelease[] = "25";
constexpr char kJavaVersion[] = "25.0.2";

constinit StaticString newline("\n");

constinit Mutex properties_mutex;
// A persistent map of strings, made on first use. Once the program has asked for a Properties, or
// has given one, it is that.
constinit Value properties;

const char* EnvironmentOr(const char* name, const char* fallback) {
  const char* text = getenv(name);
  return text == nullptr ? fallback : text;
}

Value DefaultProperties() {
  char directory[4096];
  utsname system{};
  uname(&system);
  const char* defaults[][2] = {
      {"line.separator", "\n"},
      {"file.separator", "/"},
      {"path.separator", ":"},
      {"file.encoding", "UTF-8"},
      {"native.encoding", "UTF-8"},
      {"stdin.encoding", "UTF-8"},
      {"stdout.encoding", "UTF-8"},
      {"stderr.encoding", "UTF-8"},
      {"sun.jnu.encoding", "UTF-8"},
      {"sun.arch.data.model", "64"},
      {"sun.cpu.endian", "little"},
      {"java.version", kJavaVersion},
      {"java.runtime.version", kJavaVersion},
      {"java.vm.version", kJavaVersion},
      {"java.specification.version", kJavaRelease},
      {"java.vm.specification.version", kJavaRelease},
      {"java.class.version", "69.0"},
      {"java.class.path", ""},
      {"java.runtime.name", "Kiln"},
      {"java.vendor", "Kiln"},
      {"java.vm.name", "Kiln"},
      {"java.vm.vendor", "Kiln"},
      {"user.language", "en"},
      {"os.name", "Linux"},
      {"os.version", system.release},
      {"os.arch", kArchitecture},
      {"java.io.tmpdir", "/tmp"},
      {"user.dir", getcwd(directory, sizeof directory) != nullptr ? directory : "."},
      {"user.home", EnvironmentOr("HOME", "?")},
      {"user.name", EnvironmentOr("USER", "?")}};
  Value map = NewHashMap({});
  for (const auto& [name, text] : defaults) map = Assoc(map, NewString(name), NewString(text));
  return declared_world != nullptr ? Conj(map, declared_world->MachineProperties()) : map;
}

Value CurrentProperties() {
  if (declared_world != nullptr) declared_world->NoteUseOfProperty();
  const Locked locked(properties_mutex);
  if (properties.IsNil()) properties = DefaultProperties();
  return properties;
}

// Returns the property as it was. `replacement` is a String, nil to clear it, or kAbsent.
Value AccessProperty(Value name, Value replacement) {
  if (ExpectString(name)->length == 0) {
    ThrowNew(kIllegalArgumentExceptionType, "key can't be empty");
  }
  const Value current = CurrentProperties();
  if (!Implements(current, Interface::kIPersistentMap)) {
    if (replacement == kAbsent) return CallMethodOf(current, KILN_KEYWORD("getProperty"), name);
    return CheckCast(replacement.IsNil()
                         ? CallMethodOf(current, KILN_KEYWORD("remove"), name)
                         : CallMethodOf(current, KILN_KEYWORD("setProperty"), name, replacement),
                     kStringType);
  }
  if (replacement != kAbsent &&
      !ExchangeSystemProperties(current, replacement.IsNil() ? Dissoc(current, name)
                                                             : Assoc(current, name, replacement))) {
    return AccessProperty(name, replacement);
  }
  return Get(current, name);
}

Array* ArrayToCopy(Value value) {
  if (value.IsNil()) ThrowNew(kNullPointerExceptionType, "arraycopy: an array is nil");
  if (!IsArray(value)) {
    ThrowNew(kArrayStoreExceptionType, "arraycopy: %s is not an array", ClassOf(value)->name);
  }
  return value.As<Array>();
}

}  // namespace

constinit const Type kSystemType{.name = "java.lang.System"};
extern constinit const Type kSystemPropertiesType{.name = "kiln.lang.SystemProperties"};

int64_t SystemNanoTime() {
  if (declared_world != nullptr) return declared_world->NanoTime();
  return MonotonicNanoseconds();
}

int64_t SystemCurrentTimeMillis() {
  if (declared_world != nullptr) return declared_world->EpochSeconds() * 1000;
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return now.tv_sec * 1000 + now.tv_nsec / kNanosecondsPerMillisecond;
}

Value SystemGetenv(Value name) {
  if (declared_world != nullptr) return Get(declared_world->Environment(), ExpectString(name));
  const char* text = getenv(ToUtf8(name).c_str());
  return text == nullptr ? kNil : NewString(text);
}

Value SystemEnvironment() {
  if (declared_world != nullptr) return declared_world->Environment();
  Value map = NewHashMap({});
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos) continue;
    map = Assoc(map, NewString(text.substr(0, equals)), NewString(text.substr(equals + 1)));
  }
  return map;
}

Value SystemProperties() { return CurrentProperties(); }

bool ExchangeSystemProperties(Value expected, Value replacement) {
  const Locked locked(properties_mutex);
  if (properties != expected) return false;
  properties = replacement;
  __atomic_store_n(&read_changed_property, &SystemGetProperty, __ATOMIC_RELAXED);
  return true;
}

Value SystemGetProperty(Value name) { return AccessProperty(name, kAbsent); }
Value SystemClearProperty(Value name) { return AccessProperty(name, kNil); }

Value SystemGetPropertyOr(Value name, Value fallback) {
  const Value text = SystemGetProperty(name);
  return text.IsNil() ? fallback : text;
}

Value SystemSetProperty(Value name, Value text) {
  return AccessProperty(name, CheckReceiver(text, kStringType));
}

Value SystemLineSeparator() { return &newline; }

void SystemArrayCopy(Value source, int64_t from, Value target, int64_t to, int64_t count) {
  Array* input = ArrayToCopy(source);
  Array* output = ArrayToCopy(target);
  const Type* input_element = input->type->component;
  const Type* output_element = output->type->component;
  const bool has_primitives =
      input_element->kind == TypeKind::kPrimitive || output_element->kind == TypeKind::kPrimitive;
  if (has_primitives && input_element != output_element) {
    ThrowNew(kArrayStoreExceptionType, "arraycopy: cannot copy %s[] into %s[]", input_element->name,
             output_element->name);
  }
  if (from < 0 || to < 0 || count < 0 || from + count > input->length ||
      to + count > output->length) {
    ThrowNew(kArrayIndexOutOfBoundsExceptionType,
             "arraycopy: cannot copy %ld elements from index %ld of %ld to index %ld of %ld", count,
             from, input->length, to, output->length);
  }
  if (input_element != output_element && !IsSubtype(input_element, output_element)) {
    for (int64_t i = 0; i < count; ++i) {
      ObjectArraySet(target, to + i, input->elements<Value>()[from + i]);
    }
    return;
  }
  const size_t bytes = ElementBytes(*input->type);
  memmove(output->elements<char>() + to * bytes, Published(input)->elements<char>() + from * bytes,
          count * bytes);
}

namespace {

constexpr Member kSystemMembers[] = {
    KILN_MEMBER("static long nanoTime()", SystemNanoTime),
    KILN_MEMBER("static long currentTimeMillis()", SystemCurrentTimeMillis),
    KILN_MEMBER("static String getenv(String)", SystemGetenv),
    KILN_MEMBER("static Map getenv()", SystemEnvironment),
    KILN_MEMBER("static String getProperty(String)", SystemGetProperty),
    KILN_MEMBER("static String getProperty(String, String)", SystemGetPropertyOr),
    KILN_MEMBER("static String setProperty(String, String)", SystemSetProperty),
    KILN_MEMBER("static String clearProperty(String)", SystemClearProperty),
    KILN_MEMBER("static String lineSeparator()", SystemLineSeparator),
    KILN_MEMBER("static void exit(int)", ExitProgram),
    KILN_MEMBER("static void gc()", CollectAndShrink),
    KILN_MEMBER("static int identityHashCode(Object)", IdentityHash),
    KILN_MEMBER("static void arraycopy(Object, int, Object, int, int)", SystemArrayCopy),
};

constexpr Member kPropertiesMembers[] = {
    KILN_MEMBER("static Map current()", SystemProperties),
    KILN_MEMBER("static boolean exchange(Map, Map)", ExchangeSystemProperties),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kSystemType, kSystemMembers),
                                  KILN_CLASS(kSystemPropertiesType, kPropertiesMembers)};

}  // namespace

KILN_MODULE(System, kClasses);

}  // namespace kiln
