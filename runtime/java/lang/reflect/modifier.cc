#include "runtime/java/lang/reflect/modifier.h"

#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

// In the order in which Java writes them.
#define KILN_MODIFIERS(X)                         \
  X(Public, "PUBLIC", "public")                   \
  X(Protected, "PROTECTED", "protected")          \
  X(Private, "PRIVATE", "private")                \
  X(Abstract, "ABSTRACT", "abstract")             \
  X(Static, "STATIC", "static")                   \
  X(Final, "FINAL", "final")                      \
  X(Transient, "TRANSIENT", "transient")          \
  X(Volatile, "VOLATILE", "volatile")             \
  X(Synchronized, "SYNCHRONIZED", "synchronized") \
  X(Native, "NATIVE", "native")                   \
  X(Strict, "STRICT", "strictfp")                 \
  X(Interface, "INTERFACE", "interface")

std::string ModifierWords(int modifiers) {
  std::string words;
#define KILN_ADD_WORD(Name, constant, word) \
  if ((modifiers & modifier::k##Name) != 0) words += word " ";
  KILN_MODIFIERS(KILN_ADD_WORD)
#undef KILN_ADD_WORD
  return words;
}

Value ModifierText(int64_t modifiers) {
  const std::string words = ModifierWords(static_cast<int>(modifiers));
  return NewString(words.substr(0, words.rfind(' ')));
}

#define KILN_DEFINE_MODIFIER(Name, ...)                  \
  int64_t Modifier##Name() { return modifier::k##Name; } \
  bool ModifierIs##Name(int64_t modifiers) { return (modifiers & modifier::k##Name) != 0; }
KILN_MODIFIERS(KILN_DEFINE_MODIFIER)
#undef KILN_DEFINE_MODIFIER

extern constinit const Type kModifierType{.name = "java.lang.reflect.Modifier"};

namespace {

#define KILN_MODIFIER_MEMBERS(Name, constant, word)    \
  KILN_MEMBER("static int " constant, Modifier##Name), \
      KILN_MEMBER("static boolean is" #Name "(int)", ModifierIs##Name),
constexpr Member kMembers[] = {KILN_MEMBER("static String toString(int)", ModifierText),
                               KILN_MODIFIERS(KILN_MODIFIER_MEMBERS)};
#undef KILN_MODIFIER_MEMBERS
#undef KILN_MODIFIERS

constexpr HostClass kClasses[] = {KILN_CLASS(kModifierType, kMembers)};

}  // namespace

KILN_MODULE(Modifier, kClasses);

}  // namespace kiln
