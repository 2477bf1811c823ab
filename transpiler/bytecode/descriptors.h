// Taking apart the descriptors of fields, such as "[I", and of methods, such as "(IJ)V".
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::bytecode {

struct MethodType {
  std::vector<std::string> parameters;
  std::string result;

  std::string Descriptor() const;
};

// These three throw BadClassFile.
MethodType ParseMethodType(std::string_view descriptor);
void CheckFieldDescriptor(std::string_view descriptor);
void CheckClassName(std::string_view name);

// A class's name is that of Class.getName, so an array's is its descriptor.
std::string DescriptorOfClass(const std::string& name);
// The name of the class or of the primitive type.
std::string NameOfDescriptor(const std::string& descriptor);
// The reverse, for any type.
std::string DescriptorOfName(const std::string& name);

inline bool IsReference(std::string_view descriptor) { return descriptor.size() > 1; }
// How the JVM holds such a value: 'I', 'J', 'F', 'D' or 'L'. It is 'V' for void.
char KindOf(std::string_view descriptor);
// In words of the stack, or in locals.
inline size_t WidthOf(char kind) { return kind == 'J' || kind == 'D' ? 2 : 1; }

// Of a primitive type, such as "java.lang.Integer" for 'I'.
std::string BoxClassOf(char letter);
// The letter of the primitive type that this class boxes, or 0.
char PrimitiveInBox(const std::string& descriptor);

}  // namespace kiln::bytecode
