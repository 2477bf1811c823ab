#include "transpiler/bytecode/descriptors.h"

#include <algorithm>

#include "transpiler/bytecode/class_file.h"

namespace kiln::bytecode {
namespace {

constexpr size_t kMostDimensions = 255;
constexpr size_t kMostParameters = 255;

struct Primitive {
  char letter;
  const char* name;
  const char* box;
};
constexpr Primitive kPrimitives[] = {
    {'I', "int", "Integer"},    {'J', "long", "Long"},       {'F', "float", "Float"},
    {'D', "double", "Double"},  {'B', "byte", "Byte"},       {'S', "short", "Short"},
    {'C', "char", "Character"}, {'Z', "boolean", "Boolean"}, {'V', "void", "Void"}};

const Primitive* FindPrimitive(char letter) {
  const auto* found = std::ranges::find(kPrimitives, letter, &Primitive::letter);
  return found != std::end(kPrimitives) ? found : nullptr;
}

// Removes one field descriptor from the start of `rest`.
std::string_view TakeType(std::string_view& rest) {
  const size_t dimensions = rest.find_first_not_of('[');
  if (dimensions > kMostDimensions) Damaged("a descriptor is incomplete");
  size_t end = dimensions;
  if (rest[dimensions] == 'L') {
    end = rest.find(';');
    if (end == rest.npos || rest[dimensions + 1] == '[') Damaged("a descriptor is malformed");
    CheckClassName(rest.substr(dimensions + 1, end - dimensions - 1));
  } else if (rest[dimensions] == 'V' || FindPrimitive(rest[dimensions]) == nullptr) {
    Damaged("a descriptor has an unknown type");
  }
  const std::string_view type = rest.substr(0, end + 1);
  rest.remove_prefix(end + 1);
  return type;
}

}  // namespace

std::string MethodType::Descriptor() const {
  std::string text = "(";
  for (const std::string& parameter : parameters) text += parameter;
  return text + ")" + result;
}

MethodType ParseMethodType(std::string_view descriptor) {
  if (!descriptor.starts_with('(')) Damaged("a method's descriptor is malformed");
  MethodType type;
  descriptor.remove_prefix(1);
  while (!descriptor.starts_with(')')) type.parameters.emplace_back(TakeType(descriptor));
  if (type.parameters.size() > kMostParameters) Damaged("a method has too many parameters");
  type.result = descriptor.substr(1);
  if (type.result != "V") CheckFieldDescriptor(type.result);
  return type;
}

void CheckFieldDescriptor(std::string_view descriptor) {
  TakeType(descriptor);
  if (!descriptor.empty()) Damaged("a descriptor is malformed");
}

void CheckClassName(std::string_view name) {
  if (name.starts_with('[')) return CheckFieldDescriptor(name);
  const auto is_forbidden = [](unsigned char c) { return c <= ' ' || c == ';' || c == '['; };
  if (name.empty() || name.starts_with('.') || name.ends_with('.') ||
      name.find("..") != name.npos || std::ranges::any_of(name, is_forbidden) ||
      std::ranges::count(kPrimitives, name, &Primitive::name) != 0) {
    Damaged("the name of a class is malformed");
  }
}

std::string DescriptorOfClass(const std::string& name) {
  return name.starts_with('[') ? name : "L" + name + ";";
}

std::string NameOfDescriptor(const std::string& descriptor) {
  if (!IsReference(descriptor)) return FindPrimitive(descriptor[0])->name;
  return descriptor[0] == '[' ? descriptor : descriptor.substr(1, descriptor.size() - 2);
}

std::string DescriptorOfName(const std::string& name) {
  const auto* primitive = std::ranges::find(kPrimitives, name, &Primitive::name);
  return primitive != std::end(kPrimitives) ? std::string(1, primitive->letter)
                                            : DescriptorOfClass(name);
}

char KindOf(std::string_view descriptor) {
  if (IsReference(descriptor)) return 'L';
  return std::string_view("BSCZ").find(descriptor[0]) != descriptor.npos ? 'I' : descriptor[0];
}

std::string BoxClassOf(char letter) {
  return std::string("java.lang.") + FindPrimitive(letter)->box;
}

char PrimitiveInBox(const std::string& descriptor) {
  for (const Primitive& primitive : kPrimitives) {
    if (primitive.letter != 'V' && descriptor == DescriptorOfClass(BoxClassOf(primitive.letter))) {
      return primitive.letter;
    }
  }
  return 0;
}

}  // namespace kiln::bytecode
