#include "transpiler/load/interpreter.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "runtime/core/state/loading.h"
#include "runtime/dynamic/directives.h"
#include "transpiler/load/class_files.h"
#include "transpiler/load/data_readers.h"
#include "transpiler/load/session.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

// Loads sources from folders, as the JVM does from its class path.
class InterpreterSession final : public Session {
 public:
  InterpreterSession(std::vector<std::string> roots, bool is_lenient)
      : roots_(std::move(roots)), is_lenient_(is_lenient) {
    UseClassFiles([this](const std::string& entry) { return FindFile(entry); });
  }

  bool LoadNamespace(Value name) override {
    const std::string text = StrText(name);
    if (text == "clojure.core") return true;
    const SourcePath source = FindSource(NamespacePath(text));
    if (source.path.empty()) return false;
    const LoadTurn turn(ProgressOf(text), text);
    if (!turn.is_due()) return true;
    Interpret(source, NamespaceNamed(KILN_SYMBOL("user")));
    if (!NamespaceNamed(name).As<Namespace>()->exists) {
      throw CompileError{source.path, {}, "this file does not define the namespace " + text};
    }
    return true;
  }

  bool LoadPath(const std::string& stem) override {
    const SourcePath source = FindSource(stem);
    if (source.path.empty()) return false;
    Interpret(source, CurrentNamespace());
    return true;
  }

 private:
  LoadProgress& ProgressOf(const std::string& ns_name) {
    const AnalysisLock lock;
    return progress_[ns_name];
  }

  void Interpret(const SourcePath& source, Value ns) const {
    InterpretingInSession environment;
    environment.is_lenient = is_lenient_;
    AnalyzeFile(source, ns, environment);
  }

  std::string FindFile(const std::string& name) override {
    for (const std::string& root : roots_) {
      std::string path = root + "/" + name;
      if (access(path.c_str(), R_OK) == 0) return path;
    }
    return "";
  }

  std::vector<std::string> roots_;
  bool is_lenient_;
  std::map<std::string, LoadProgress> progress_;
};

Session* StartSession(const std::vector<std::string>& roots, bool is_lenient) {
  // The program goes on calling back into it until the process ends.
  static Session* session = nullptr;
  session = new InterpreterSession(roots, is_lenient);
  session->Start();
  return session;
}

}  // namespace

void InterpretBundledClasses(const std::string& root) {
  Session* session = StartSession({root}, false);
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    std::string name = entry.path().lexically_relative(root).replace_extension();
    std::ranges::replace(name, '/', '.');
    std::ranges::replace(name, '_', '-');
    if (entry.is_regular_file() && IsHomeOfClass(name)) session->LoadNamespace(MakeSymbol(name));
  }
}

Var* InterpretNamespace(const std::vector<std::string>& roots, std::string_view ns_name,
                        bool is_lenient) {
  Session* session = StartSession(roots, is_lenient);
  for (const std::string& root : roots) {
    for (const char* file : kDataReaderFiles) {
      const std::string path = root + "/" + file;
      if (access(path.c_str(), R_OK) == 0) LoadDataReaders(path);
    }
  }
  const std::string name(ns_name);
  if (!session->LoadNamespace(MakeSymbol(name))) {
    throw CompileError{"", {}, "cannot find the source of the namespace " + name};
  }
  Var* main = FindInternedVar(NamespaceNamed(MakeSymbol(name)), KILN_SYMBOL("-main"));
  if (main == nullptr) throw CompileError{"", {}, "the namespace " + name + " has no -main"};
  return main;
}

}  // namespace kiln
