#include "transpiler/bytecode/details.h"

#include <algorithm>
#include <bit>
#include <cstdio>

#include "transpiler/bytecode/descriptors.h"

namespace kiln::bytecode {
namespace {

using Tag = Constant::Tag;

constexpr int kDeepestValue = 64;

std::string QuotedWide(std::u16string_view text) {
  std::string quoted = "\"";
  for (const char16_t unit : text) {
    const bool is_plain = unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\';
    char escape[8];
    std::snprintf(escape, sizeof escape, is_plain ? "%c" : "\\u%04x", static_cast<unsigned>(unit));
    quoted += escape;
  }
  return quoted + "\"";
}

// Each method reads a part of an attribute, and gives it as EDN.
class DetailReader {
 public:
  DetailReader(std::string_view content, ConstantPool& pool, ClassFile& file)
      : reader_(content), pool_(pool), file_(file) {}

  // Empty for any other attribute.
  std::string Entry(const std::string& attribute) {
    if (attribute == "Signature") return " :signature " + Signature();
    if (attribute == "RuntimeVisibleAnnotations") return " :annotations " + Annotations();
    if (attribute == "RuntimeVisibleParameterAnnotations") {
      return " :parameter-annotations " + Repeat(reader_.U1(), [&] { return Annotations(); });
    }
    if (attribute == "AnnotationDefault") return " :default " + ElementValue(0);
    if (attribute == "Exceptions") return " :throws " + Classes();
    if (attribute == "PermittedSubclasses") return " :permitted " + Classes();
    if (attribute == "MethodParameters") {
      return " :parameters " + Repeat(reader_.U1(), [&] { return Parameter(); });
    }
    if (attribute == "EnclosingMethod") return " :enclosing " + EnclosingMethod();
    if (attribute == "InnerClasses") return Nesting();
    if (attribute == "Record") {
      return " :components " + Repeat(reader_.U2(), [&] { return Component(); });
    }
    return "";
  }

 private:
  static std::string Repeat(size_t count, auto read) {
    std::string items;
    for (; count > 0; --count) items += (items.empty() ? "" : " ") + read();
    return "[" + items + "]";
  }

  std::string Named(const std::string& name) {
    file_.detailed_classes.insert(name);
    return Quoted(name);
  }
  std::string Classes() {
    return Repeat(reader_.U2(), [&] { return Named(pool_.ClassName(reader_.U2())); });
  }
  std::string Descriptor() {
    const std::string descriptor = pool_.Dotted(reader_.U2());
    if (descriptor != "V") CheckFieldDescriptor(descriptor);
    return Named(NameOfDescriptor(descriptor));
  }

  // It is parsed only if the program asks for it. Here it is enough to find the classes.
  std::string Signature() {
    const std::string text = pool_.Dotted(reader_.U2());
    for (size_t start = 0; start < text.size();) {
      const size_t end = std::min(text.find_first_of(";<:", start), text.size());
      const size_t first = text.find_first_not_of("()[+-*^>BCDFIJSVZ", start);
      if (first < end && text[first] == 'L') Named(text.substr(first + 1, end - first - 1));
      start = end + 1;
    }
    return Quoted(text);
  }

  std::string Annotations() {
    return Repeat(reader_.U2(), [&] { return Annotation(0); });
  }
  std::string Annotation(int depth) {
    std::string text = "[" + Descriptor() + " {";
    std::set<std::string> seen;
    for (size_t count = reader_.U2(); count > 0; --count) {
      const std::string name = pool_.Text(reader_.U2());
      if (!seen.insert(name).second) Damaged("an annotation has two values for " + name);
      text += Quoted(name) + " " + ElementValue(depth + 1) + " ";
    }
    return text + "}]";
  }

  std::string ElementValue(int depth) {
    if (depth > kDeepestValue) Damaged("its annotations are nested too deeply");
    const auto constant = [&](Tag tag) { return *pool_.At(reader_.U2(), {tag}); };
    switch (reader_.U1()) {
      case 'B':
      case 'C':
      case 'I':
      case 'S':
      case 'Z': return std::to_string(constant(Tag::kInt).integer);
      case 'J': return std::to_string(constant(Tag::kLong).integer);
      case 'F': return std::to_string(std::bit_cast<int64_t>(constant(Tag::kFloat).real));
      case 'D': return std::to_string(std::bit_cast<int64_t>(constant(Tag::kDouble).real));
      case 'e': Descriptor(); [[fallthrough]];
      case 's': return QuotedWide(pool_.WideText(reader_.U2()));
      case 'c': return Descriptor();
      case '@': return Annotation(depth);
      case '[': return Repeat(reader_.U2(), [&] { return ElementValue(depth + 1); });
      default: Damaged("an annotation has a value of an unknown kind");
    }
  }

  std::string Parameter() {
    const size_t name = reader_.U2();
    const std::string modifiers = std::to_string(reader_.U2());
    return "[" + (name != 0 ? Quoted(pool_.Text(name)) : "nil") + " " + modifiers + "]";
  }

  std::string EnclosingMethod() {
    std::string text = "[" + Named(pool_.ClassName(reader_.U2()));
    if (const size_t index = reader_.U2(); index != 0) {
      Constant method{Tag::kMethod};
      pool_.ReadNameAndType(index, true, method);
      text += " " + Quoted(method.name);
      for (const std::string& type : ParseMethodType(method.descriptor).parameters) {
        text += " " + Quoted(NameOfDescriptor(type));
      }
    }
    return text + "]";
  }

  // A class does not reach those within it, which may be many.
  std::string Nesting() {
    std::string outer_entry, inner_classes;
    for (size_t count = reader_.U2(); count > 0; --count) {
      const std::string inner = pool_.ClassName(reader_.U2());
      const size_t index = reader_.U2();
      reader_.U4();
      if (index == 0) continue;
      const std::string outer = pool_.ClassName(index);
      if (inner == file_.name) outer_entry = " :outer " + Named(outer);
      if (outer == file_.name) inner_classes += Quoted(inner);
    }
    return outer_entry + (inner_classes.empty() ? "" : " :inner [" + inner_classes + "]");
  }

  std::string Component() {
    Declaration component{.name = pool_.Text(reader_.U2())};
    reader_.U2();
    ForEachAttribute(reader_, pool_, [&](const std::string& name, std::string_view content) {
      if (name != "Record") ReadDetail(name, content, pool_, component, file_);
    });
    return "{:name " + Quoted(component.name) + component.details + "}";
  }

  ByteReader reader_;
  ConstantPool& pool_;
  ClassFile& file_;
};

}  // namespace

void ReadDetail(const std::string& attribute, std::string_view content, ConstantPool& pool,
                Declaration& declaration, ClassFile& file) {
  declaration.details += DetailReader(content, pool, file).Entry(attribute);
}

std::string Quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + "\"";
}

}  // namespace kiln::bytecode
