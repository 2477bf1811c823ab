#include "transpiler/emit/function_objects.h"

#include <algorithm>

#include "transpiler/emit/instruction_writer.h"
#include "transpiler/emit/short_paths.h"
#include "transpiler/emit/spelling.h"
#include "transpiler/tree/facts.h"
#include "transpiler/tree/primitive_interfaces.h"

namespace kiln::emit {
namespace {

using ir::ValueType;

std::vector<const ir::Function*> AritiesOf(const ir::Family& family) {
  std::vector<const ir::Function*> arities(family.arities.size());
  std::ranges::transform(family.arities, arities.begin(), [](auto& arity) { return arity.get(); });
  return arities;
}

// In instructions. With more, the entry's own call is a small part of the cost.
constexpr size_t kMaxMergedSize = 80;

bool IsPlainMethod(const ir::Family& family) {
  return std::ranges::any_of(family.unit->types, [&](const ir::TypeDefinition& definition) {
    return definition.type->form == ClassForm::kPlain &&
           std::ranges::count(definition.methods, &family, &ir::TypeDefinition::Method::function) !=
               0;
  });
}

// Closures and methods are mostly called through their entries, so each gets a copy of the body.
bool IsMergedWithEntry(const ir::Function& arity) {
  const ir::Family& family = *arity.family;
  return family.unit != nullptr && !family.unit->is_for_debugger &&
         arity.CodeSize() <= kMaxMergedSize && !IsCold(arity) &&
         (!family.is_static || family.var_name.empty() || IsPlainMethod(family));
}

class EntryWriter {
 public:
  EntryWriter(const ir::Family& family, Symbols& symbols, CodeWriter& code)
      : family_(family), base_(symbols.BaseOf(family)), symbols_(symbols), code_(code) {}

  // The initialiser of the Calls that reach these arities.
  std::string WriteEntries(std::vector<const ir::Function*> arities) {
    // The order of the fields of Calls.
    std::ranges::sort(arities, {}, [](const ir::Function* arity) {
      return std::pair(arity->is_variadic, ArityOf(*arity));
    });

    std::vector<const ir::Function*> long_arities;
    for (const ir::Function* arity : arities) {
      if (arity->is_variadic) continue;
      if (ArityOf(*arity) <= kMaxDirectArguments) {
        WriteFixedEntry(*arity);
      } else {
        long_arities.push_back(arity);
      }
    }
    if (!long_arities.empty()) WriteManyEntry(long_arities);
    if (!arities.empty() && arities.back()->is_variadic) WriteVariadicEntry(*arities.back());
    return "{" + CommaSeparated(entries_) + "}";
  }

 private:
  // Statements that return the result of a call with these boxed arguments.
  std::string ReturnCall(const ir::Function& arity, std::vector<std::string> arguments) {
    if (!family_.is_static) arguments.insert(arguments.begin(), "self");
    // Unboxing may make a call, and the other arguments must not wait for it in registers.
    std::string holds;
    std::string unboxings;
    const bool unboxes = std::ranges::any_of(arity.parameter_types, ir::IsPrimitiveType);
    for (size_t i = 0; i < arguments.size(); ++i) {
      const ValueType type = arity.parameter_types[i];
      if (ir::IsPrimitiveType(type)) {
        const std::string name = "unboxed_" + std::to_string(i);
        // Only a class file's method takes an int, and it mostly gets an Integer.
        const std::string unboxed = type == ValueType::kInt
                                        ? "IntegerOr<ToInt>(" + arguments[i] + ")"
                                        : UnboxExpression(type, arguments[i]);
        unboxings += "auto " + name + " = " + unboxed + "; ";
        arguments[i] = name;
      } else if (arguments[i].ends_with(']')) {
        arguments[i] = "Release(" + arguments[i] + ")";
      } else if (unboxes) {
        holds += "Hold(" + arguments[i] + "); ";
        arguments[i] = "Release(" + arguments[i] + ")";
      }
    }
    const std::string call = symbols_.Function(arity) + "(" + CommaSeparated(arguments) + ")";
    const std::string inlining = IsMergedWithEntry(arity) ? "KILN_INLINING " : "";
    return holds + unboxings + inlining + "return " + BoxExpression(arity.result, call) + ";";
  }

  static std::vector<std::string> Elements(const std::string& array, size_t count) {
    std::vector<std::string> elements;
    while (elements.size() < count) {
      elements.push_back(array + "[" + std::to_string(elements.size()) + "]");
    }
    return elements;
  }

  void WriteFixedEntry(const ir::Function& arity) {
    const std::string field = "invoke" + std::to_string(ArityOf(arity));
    if (!family_.is_static && arity.result == ValueType::kObject &&
        std::ranges::none_of(arity.parameter_types, ir::IsPrimitiveType)) {
      entries_.push_back("." + field + " = " + symbols_.Function(arity));
      return;
    }
    std::string parameters = "Value self";
    std::vector<std::string> arguments;
    for (char name = 'a'; arguments.size() < ArityOf(arity); ++name) {
      parameters += ", Value " + arguments.emplace_back(1, name);
    }
    code_.Line(EntryHead(field, parameters) + " " + ReturnCall(arity, arguments) + " }");
  }

  void WriteManyEntry(const std::vector<const ir::Function*>& arities) {
    code_.Open(EntryHead("invoke_many", "Value self, Values arguments"));
    for (const ir::Function* arity : arities) {
      code_.Line("if (arguments.size == " + std::to_string(ArityOf(*arity)) + ") { " +
                 ReturnCall(*arity, Elements("Scratch(arguments)", ArityOf(*arity))) + " }");
    }
    code_.Line("return InvokeVariadic(self, arguments);");
    code_.Close();
  }

  void WriteVariadicEntry(const ir::Function& arity) {
    const size_t required = ArityOf(arity) - 1;
    std::vector<std::string> arguments = Elements("required", required);
    arguments.emplace_back("rest");
    code_.Line(EntryHead("variadic", "Value self, Value* required, Value rest") + " " +
               ReturnCall(arity, arguments) + " }");
    entries_.push_back(".required = " + std::to_string(required));
  }

  std::string EntryHead(const std::string& field, const std::string& parameters) {
    const std::string name = field + "$" + base_;
    entries_.push_back("." + field + " = " + name);
    const std::string prototype = "static Value " + name + "(" + parameters + ")";
    code_.Line(prototype + symbols_.linker_names().OfEntry(family_, field) + ";");
    return prototype + " {";
  }

  const ir::Family& family_;
  std::string base_;
  Symbols& symbols_;
  CodeWriter& code_;
  std::vector<std::string> entries_;
};

}  // namespace

void DeclareFunctions(const ir::Family& family, Symbols& symbols, CodeWriter& code) {
  const auto declare = [&](const ir::Function& function) {
    code.Line((symbols.IsExported(function) ? "" : "static ") + symbols.Declaration(function));
  };
  for (const auto& arity : family.arities) {
    declare(*arity);
    for (const auto& version : arity->versions) declare(*version);
  }
}

GcVector<const Type*> PrimitiveInterfacesOf(const ir::Family& family) {
  GcVector<const Type*> interfaces;
  if (IsHomeOfClass(family.ns_name)) return interfaces;  // which has members, and not functions
  const auto letter = [](ValueType type) {
    return type == ValueType::kLong ? 'L' : type == ValueType::kDouble ? 'D' : 'O';
  };
  for (const auto& arity : family.arities) {
    std::string letters;
    for (size_t i = family.is_static ? 0 : 1; i < arity->parameter_types.size(); ++i) {
      letters += letter(arity->parameter_types[i]);
    }
    letters += arity->has_declared_result ? letter(arity->result) : 'O';
    if (const Type* interface = PrimitiveInterface(letters)) interfaces.push_back(interface);
  }
  return interfaces;
}

void WriteFunctionObject(const ir::Family& family, const std::string& interfaces, Symbols& symbols,
                         CodeWriter& code) {
  const std::string calls = EntryWriter(family, symbols, code).WriteEntries(AritiesOf(family));
  const std::string type = symbols.FunctionClass(family);
  std::string value = "FunctionType(" + Quote(family.class_name) + ", " + calls + ")";
  if (!interfaces.empty()) {
    value = "[] { Type type = " + value + "; type.set_listed_interfaces(" + interfaces +
            "); return type; }()";
  }
  code.Line("constexpr Type " + type + " = " + value + ";");
  if (family.is_static) {
    code.Line("constinit const Object " + symbols.FunctionObject(family) + "{&" + type + "};");
  }
  code.Line("");
}

void WriteVariant(const ir::Family& own, Symbols& symbols, CodeWriter& code) {
  ir::Function* clone = own.arities.front().get();
  const ir::Function& source = SourceOf(*clone);
  std::vector<const ir::Function*> arities = AritiesOf(*source.family);
  std::ranges::replace(arities, &source, clone);
  const std::string calls = EntryWriter(own, symbols, code).WriteEntries(arities);
  const std::string original = symbols.FunctionClass(*source.family);
  code.Line("constexpr Type " + symbols.FunctionClass(own) + " = VariantType(" +
            CommaSeparated({original, Quote(own.class_name), calls}) + ");");
}

}  // namespace kiln::emit
