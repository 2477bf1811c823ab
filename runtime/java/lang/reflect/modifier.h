// The modifiers of classes and members, as java.lang.reflect.Modifier numbers them.
#pragma once

#include <string>

namespace kiln {

// A method and a field use two of the bits in different ways.
namespace modifier {
inline constexpr int kPublic = 0x1, kPrivate = 0x2, kProtected = 0x4, kStatic = 0x8, kFinal = 0x10;
inline constexpr int kSynchronized = 0x20, kVolatile = 0x40, kTransient = 0x80, kNative = 0x100;
inline constexpr int kInterface = 0x200, kAbstract = 0x400, kStrict = 0x800, kSynthetic = 0x1000;
inline constexpr int kAnnotation = 0x2000, kEnum = 0x4000;
inline constexpr int kBridge = kVolatile, kVarargs = kTransient;
inline constexpr int kAccess = kPublic | kPrivate | kProtected;
}  // namespace modifier

// As in Java source, with a space after each word.
std::string ModifierWords(int modifiers);

}  // namespace kiln
