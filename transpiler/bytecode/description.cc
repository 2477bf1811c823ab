// The text from which reflection learns a class. runtime/dynamic/reflect/class_files.h has its
// form.
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/bytecode/assembler.h"
#include "transpiler/bytecode/details.h"
#include "transpiler/bytecode/java_class.h"

namespace kiln::bytecode {
namespace {

std::string NameOfVar(const JavaMethod& method) {
  return Quoted(ToUtf8(method.member.function->name));
}

std::string Row(const Declaration& member, const std::string& place, const MethodType& type,
                const std::string& details) {
  std::string row = "[" + Quoted(member.name) + " " + std::to_string(member.access) + " " + place +
                    "{" + details + "}" + Quoted(NameOfDescriptor(type.result));
  for (const std::string& each : type.parameters) row += Quoted(NameOfDescriptor(each));
  return row + "]";
}

std::string Rows(const JavaClass& owner) {
  std::string rows;
  for (const Field& field : owner.file.fields) {
    const size_t index = owner.declared_fields.at(MemberKey(field.name, field.descriptor)).index;
    rows += Row(field, std::to_string(index), {.result = field.descriptor}, field.details);
  }
  for (const JavaMethod& method : owner.methods) {
    if (method.is_generated || method.name == kClassInitializerName) continue;
    std::string details = method.details;
    if (method.is_virtual() && !method.Has(kPublic | kProtected)) {
      details += " :selector " + Quoted(ToUtf8(SelectorOf(method).As<Name>()->name));
    }
    rows += Row(method, NameOfVar(method), method.type, details);
  }
  return rows;
}

// Kiln's own classes are found without this, and it would load their files for nothing.
void ReachClass(std::string_view name) {
  const size_t rank = name.find_first_not_of('[');
  if (rank != 0 && name.ends_with(';')) name = name.substr(rank + 1, name.size() - rank - 2);
  if (name.find('[') == name.npos && !IsHomeOfClass(name)) FindClass(name);
}

}  // namespace

void AddDescription(JavaClass& owner) {
  for (const std::string& name : owner.file.detailed_classes) ReachClass(name);
  for (const Field& field : owner.file.fields) {
    if (IsReference(field.descriptor)) ReachClass(NameOfDescriptor(field.descriptor));
  }
  std::string text = "{:members [" + Rows(owner) + "]" + owner.file.details;
  if (owner.blank != nullptr) text += " :blank " + NameOfVar(*owner.blank);
  if (owner.start != nullptr) text += " :start " + NameOfVar(*owner.start);
  Assembler code(kStatic | kPrivate | kSynthetic, "$description", "()Ljava.lang.String;");
  code.Add(Push({.tag = Constant::Tag::kString, .text = ToUtf16(NewString(text + "}"))}));
  AddMethod(owner, code.Finish());
}

}  // namespace kiln::bytecode
