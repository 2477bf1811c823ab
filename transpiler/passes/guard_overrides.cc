// Another target, or Clojure code, may extend any class that is not final. So the subclasses that
// this target compiles are only a guess, and each direct call stands behind a test.
#include <algorithm>
#include <map>

#include "runtime/core/host/selector.h"
#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/ir/java_methods.h"
#include "transpiler/passes/java_passes.h"
#include "transpiler/tree/class_units.h"

namespace kiln::ir {
namespace {

// With more classes than this, a call asks its cache for the method and then tests for that.
constexpr size_t kMaxTestedClasses = 3;
constexpr size_t kMaxTestedMethods = 2;

bool CanBeMade(const Type* type) {
  return HasUserMethods(type) && static_cast<const UserType*>(type)->form < ClassForm::kAbstract;
}

class Hierarchy {
 public:
  explicit Hierarchy(const Program& program) {
    for (const Unit& unit : program.units) {
      if (!IsClassUnit(unit.ns_name)) continue;
      for (const TypeDefinition& definition : unit.types) {
        definitions_[definition.type] = &definition;
        if (CanBeMade(definition.type)) concrete_.push_back(definition.type);
      }
    }
  }

  // Those that can have instances, without the class itself.
  const std::vector<const Type*>& SubclassesOf(const Type* named) {
    const auto [entry, is_new] = subclasses_.try_emplace(named);
    if (is_new) {
      std::ranges::copy_if(concrete_, std::back_inserter(entry->second), [&](const Type* type) {
        return type != named && IsSubtype(type, named);
      });
    }
    return entry->second;
  }

  // What the type's table has for the selector, or null if that is not certain.
  Function* MethodOf(const Type* type, Value selector, size_t arity) const {
    for (; definitions_.contains(type); type = type->superclass) {
      bool hides_inherited = false;
      for (const auto& [name, family] : definitions_.at(type)->methods) {
        Function* method = family->ArityFor(arity);
        if (method == nullptr) continue;
        if (name == selector) return family->is_linked ? method : nullptr;
        hides_inherited |= IsSameMemberName(name, selector);
      }
      if (hides_inherited) break;
    }
    return nullptr;
  }

 private:
  std::map<const Type*, const TypeDefinition*> definitions_;
  std::vector<const Type*> concrete_;
  std::map<const Type*, std::vector<const Type*>> subclasses_;
};

struct Target {
  Function* method;
  std::vector<const Type*> classes;
};

// The classes whose method is not known have a null one.
std::vector<Target> TargetsOf(const Instruction& search, size_t arity, Hierarchy& hierarchy) {
  std::vector<Target> targets;
  for (const Type* type : hierarchy.SubclassesOf(AsClass(search.operands[3]->constant))) {
    Function* method = hierarchy.MethodOf(type, search.operands[1]->constant, arity);
    auto target = std::ranges::find(targets, method, &Target::method);
    if (target == targets.end()) target = targets.insert(target, {method, {}});
    target->classes.push_back(type);
  }
  return targets;
}

// Each of these two goes on in a block that is reached if no test has passed.

void TestClasses(Builder& code, const std::vector<Target>& targets, const Instructions& arguments,
                 Block* after) {
  for (const auto& [method, classes] : targets) {
    Builder direct{code.function, code.NewBlock(), code.line};
    direct.Jump(after, {direct.Call(*method, nullptr, arguments)});
    for (const Type* type : classes) {
      Block* next = code.NewBlock();
      code.Require(code.Test(Op::kHasType, arguments[0], type), next)->is_guard =
          type == targets.back().classes.back();
      code.Jump(direct.block);
      code.block = next;
    }
  }
}

void TestMethods(Builder& code, const std::vector<Target>& targets, Instruction* found,
                 const Instructions& arguments, Block* after) {
  for (const Target& target : targets) {
    Block* next = code.NewBlock();
    Instruction* known =
        code.function.NewInstruction({.op = Op::kFunctionObject, .family = target.method->family});
    Instruction* is_it =
        code.Add({.op = Op::kSame, .type = ValueType::kBoolean, .operands = {found, known}});
    code.Require(is_it, next)->is_guard = &target == &targets.back();
    code.Jump(after, {code.Call(*target.method, nullptr, arguments)});
    code.block = next;
  }
}

// A primitive if all the methods give that one.
ValueType ResultOf(const std::vector<Target>& targets) {
  const auto agrees = [&](const Target& one) {
    return one.method->result == targets[0].method->result;
  };
  return !targets.empty() && std::ranges::all_of(targets, agrees) ? targets[0].method->result
                                                                  : ValueType::kObject;
}

// The translator has already tested for the named class itself.
void GuardCall(Builder& code, const Instruction& call, Block* after, Hierarchy& hierarchy) {
  Instruction search = *call.operands[0];
  const Instructions arguments(call.operands.begin() + 1, call.operands.end());
  const Type* named = AsClass(search.operands[3]->constant);
  const size_t class_count = hierarchy.SubclassesOf(named).size();
  const std::vector<Target> targets = TargetsOf(search, arguments.size(), hierarchy);
  const bool knows_all = std::ranges::count(targets, nullptr, &Target::method) == 0;
  const bool tests_classes = knows_all && class_count <= kMaxTestedClasses;
  if (tests_classes) {
    TestClasses(code, targets, arguments, after);
    // An interface or an abstract class is often there for others to implement.
    if (CanBeMade(named)) {
      search.member = &UncachedMethodSearch();
      search.operands.pop_back();
    }
  }
  Instruction general = call;
  general.operands[0] = code.Add(std::move(search));
  const bool tests_methods = knows_all && !tests_classes && targets.size() <= kMaxTestedMethods;
  if (tests_methods) TestMethods(code, targets, general.operands[0], arguments, after);
  Instruction* result = code.Add(std::move(general));
  if ((tests_classes || tests_methods) && IsPrimitiveType(ResultOf(targets))) {
    result = code.Add({.op = Op::kUnbox, .type = ResultOf(targets), .operands = {result}});
    after->parameters[0]->type = result->type;
  }
  code.Jump(after, {result});
}

void GuardCalls(Function& function, Hierarchy& hierarchy) {
  // Each search is made again just before its call.
  for (Block* block : function.blocks) {
    std::erase_if(block->code, [](const Instruction* one) { return SeeksJavaMethod(*one); });
  }
  ExpandWhere(
      function,
      [](const Instruction& call) {
        return call.op == Op::kInvoke && SeeksJavaMethod(*call.operands[0]);
      },
      [&](Builder& code, const Instruction& call, Block* after) {
        GuardCall(code, call, after, hierarchy);
      });
}

void MarkLikelyBranches(const Function& function, Hierarchy& hierarchy) {
  for (const Block* block : function.blocks) {
    Instruction& branch = *block->terminator();
    if (branch.op != Op::kBranch) continue;
    const Instruction& test = *branch.operands[0];
    branch.is_guard |=
        TestsClassIsReady(test) || (test.op == Op::kHasType && IsJavaMethod(function.family) &&
                                    hierarchy.SubclassesOf(test.tested).empty());
  }
}

}  // namespace

void GuardOverrides(Program& program) {
  Hierarchy hierarchy(program);
  for (Function* function : program.Functions()) {
    MarkLikelyBranches(*function, hierarchy);
    if (IsJavaMethod(function->family)) GuardCalls(*function, hierarchy);
  }
}

}  // namespace kiln::ir
