#include "transpiler/bytecode/class_path.h"

#include <algorithm>
#include <utility>

#include "runtime/core/state/core_vars.h"
#include "runtime/core/thread_context.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/bytecode/host_calls.h"
#include "transpiler/bytecode/simplify.h"
#include "transpiler/evaluate/evaluator.h"
#include "transpiler/tree/class_units.h"

namespace kiln::bytecode {
namespace {

std::string SourcePathOf(const std::string& path, const ClassFile& file) {
  const auto is_plain = [](unsigned char c) { return c > ' ' && c < 0x7F && c != '/'; };
  const bool is_named =
      !file.source_file.empty() && std::ranges::all_of(file.source_file, is_plain);
  return is_named ? path.substr(0, path.rfind('/') + 1) + file.source_file : path;
}

ClassForm FormOf(const ClassFile& file) {
  if (file.Has(kAbstract | kInterface)) return ClassForm::kAbstract;
  return file.Has(kFinal) ? ClassForm::kFinal : ClassForm::kOpen;
}

}  // namespace

bool ClassPath::Define(std::string_view name) {
  const AnalysisLock lock;
  if (const auto known = sought_.find(name); known != sought_.end()) return known->second;
  const bool is_outermost = !std::exchange(is_defining_, true);
  try {
    const bool is_defined = Load(std::string(name));
    if (is_outermost) DeclareWaiting();
    is_defining_ = !is_outermost;
    return is_defined;
  } catch (...) {
    is_defining_ = !is_outermost;
    throw;
  }
}

JavaClass* ClassPath::Find(const Type& type) const {
  const auto found = classes_by_type_.find(&type);
  return found != classes_by_type_.end() ? found->second : nullptr;
}

const UnsupportedUse* ClassPath::FindRefusal(const std::string& name) const {
  const auto found = refusals_.find(name);
  return found != refusals_.end() ? &found->second : nullptr;
}

void ClassPath::TranslateAll(ClassUnit& unit) {
  for (JavaClass* one : unit.classes) {
    for (JavaMethod& method : one->methods) Translate(method);
  }
}

// A jar may hold a namespace both as source and as classes, and then the source counts.
bool ClassPath::IsCompiledClojure(const ClassFile& file) const {
  if (file.source_file.ends_with(".clj") || file.source_file.ends_with(".cljc")) return true;
  const auto is_namespace = [&](const std::string& name) {
    return !find_file_(PathOfClassName(name) + "__init.class").empty();
  };
  return file.source_file.empty() &&
         (is_namespace(file.name) || is_namespace(file.name.substr(0, file.name.rfind('.'))));
}

bool ClassPath::Load(const std::string& name) {
  sought_[name] = false;  // so a class that is its own supertype lacks that supertype
  if (name.starts_with("java.") || name.find_first_of("/[") != name.npos) return false;
  const std::string path = find_file_(PathOfClassName(name) + ".class");
  std::string bytes;
  if (path.empty() || !ReadWholeFile(path, bytes)) return false;
  CheckStack();
  const InClassFiles in_class_files;
  try {
    ClassFile file = ParseClassFile(bytes);
    if (file.name != name) Damaged("it holds " + file.name + ", and not " + name);
    if (IsCompiledClojure(file)) return false;
    std::vector<ClassFile> lambdas = LinkCallSites(file);
    LinkHandleCalls(file);

    const Value unit_name = NewString(UnitOfClass(name));
    auto* analyzed = GcNew<AnalyzedUnit>(size_t{0}, unit_name, unit_name, NewString(name));
    KeepForever(analyzed);
    ClassUnit& unit = units_.emplace_back(ClassUnit{path, SourcePathOf(path, file), analyzed});
    if (!MakeClass(std::move(file), unit)) return false;
    for (ClassFile& lambda : lambdas) MakeClass(std::move(lambda), unit);
    return true;
  } catch (const BadClassFile& bad) {
    throw CompileError{path, {}, "the class file " + bad.reason};
  }
}

bool ClassPath::Refuse(const ClassFile& file, const ClassUnit& unit, const std::string& reason) {
  refusals_[file.name] = {unit.source_path, 1, 1, file.name, file.name + " " + reason};
  return false;
}

bool ClassPath::MakeClass(ClassFile file, ClassUnit& unit) {
  const Type* named = FindClass(file.superclass);
  if (named == nullptr) return Refuse(file, unit, "extends the missing class " + file.superclass);
  const Type* superclass = HostCalls(unit).BaseOfSubclasses(*named);
  if (superclass == nullptr) {
    return Refuse(file, unit, "extends " + file.superclass + ", which Kiln cannot extend");
  }
  std::vector<const Type*> interfaces;
  for (const std::string& name : file.interfaces) {
    const Type* interface = interfaces.emplace_back(ClassNamed(name));
    if (interface->kind != TypeKind::kInterface && interface->kind != TypeKind::kUnsupported) {
      return Refuse(file, unit, "implements " + name + ", which is no interface");
    }
  }

  JavaClass& made = classes_.emplace_back(JavaClass{std::move(file), this, &unit});
  const std::string& name = made.file.name;
  made.facts = made.file.Has(kInterface)
                   ? &NewUserType(name, TypeKind::kInterface, CurrentNamespace())
                   : &NewSubclass(name, FormOf(made.file), *superclass, CurrentNamespace());
  made.facts->type->form = FormOf(made.file);
  made.superclass = Find(*superclass);
  for (const Type* interface : interfaces) {
    made.facts->Implement(*interface);
    if (JavaClass* own = Find(*interface)) made.interfaces.push_back(own);
  }
  unit.classes.push_back(&made);
  classes_by_type_[&made.type()] = &made;
  RegisterClass(made.type());
  return sought_[name] = true;
}

// Members name further classes, which join the queue.
void ClassPath::DeclareWaiting() {
  if (declared_count_ == classes_.size()) return;
  const InClassFiles in_class_files;
  while (declared_count_ < classes_.size()) {
    JavaClass& next = classes_[declared_count_++];
    ast::Nodes& forms = next.unit->analyzed->forms;
    const size_t first = forms.size();
    try {
      DeclareMembers(next);
    } catch (const BadClassFile& bad) {
      throw CompileError{next.unit->path, {}, "the class file " + bad.reason};
    }
    // These only make functions, so they may run at any time. Their frames are shown in *file*.
    const UsingBindingFrame restore(CurrentBindingFrame());
    PushBindingPairs({{&var_file, NewString(next.unit->source_path)}});
    for (size_t i = first; i < forms.size(); ++i) Evaluate({.node = forms[i], .frame_size = 1});
  }
}

}  // namespace kiln::bytecode
