// Finding and checking the `ns` form of each source.
#include "transpiler/evaluate/target_sources.h"

#include <algorithm>

#include "runtime/state/directives.h"
#include "transpiler/analyze/forms.h"
#include "transpiler/evaluate/source.h"

namespace kiln {
namespace {

// Null if the file has none before it starts to define things.
const SourceForm* FindNsForm(const std::string& path) {
  const LoadingState state(NamespaceNamed(KILN_SYMBOL("user")), kNil, kFalse);
  FormStream stream({path, path}, true);
  while (const SourceForm* source = stream.Next()) {
    if (!IsSeq(source->form) || !IsSymbol(First(source->form))) continue;
    const std::string head = NameOf(First(source->form));
    if (head == "ns") return source;
    if (head == "in-ns" || head.starts_with("def")) break;
  }
  return nullptr;
}

// The namespace that the last `depth` parts of a path stand for.
std::string NamespaceOfPath(std::string stem, size_t depth) {
  size_t start = stem.size();
  for (; depth > 0 && start != std::string::npos && start > 0; --depth) {
    start = stem.rfind('/', start - 1);
  }
  stem.erase(0, start == std::string::npos ? 0 : start + 1);
  std::replace(stem.begin(), stem.end(), '/', '.');
  std::replace(stem.begin(), stem.end(), '_', '-');
  return stem;
}

}  // namespace

bool PathEndsWith(const std::string& path, const std::string& suffix) {
  return path == suffix || path.ends_with("/" + suffix);
}

std::map<std::string, size_t> FindNamespaces(const std::vector<std::string>& paths) {
  std::map<std::string, size_t> namespaces;
  for (size_t i = 0; i < paths.size(); ++i) {
    const std::string& path = paths[i];
    const SourceForm* source = FindNsForm(path);
    if (source == nullptr) continue;
    const Value symbol = Second(source->form);
    if (!IsPlainSymbol(symbol)) {
      throw CompileError{path, source->position, "ns takes an unqualified symbol as its name"};
    }
    const std::string name = NameOf(symbol);
    Position position = source->file->positions->Find(symbol);
    if (position.line == 0) position = source->position;

    const size_t dot = path.rfind('.');
    const std::string stem = path.substr(0, dot);
    if (!PathEndsWith(stem, NamespacePath(name))) {
      const size_t depth = std::count(name.begin(), name.end(), '.') + 1;
      const std::string fitting = NamespaceOfPath(stem, depth);
      throw CompileError{
          path, position, "the namespace " + name + " does not match its file's path",
          "Move the file to a path that ends in " + NamespacePath(name) + path.substr(stem.size()) +
              (fitting == name ? "." : ", or name the namespace " + fitting + ".")};
    }
    const auto [earlier, is_new] = namespaces.emplace(name, i);
    if (!is_new) {
      throw CompileError{path, position,
                         "the namespace " + name + " is also defined by " + paths[earlier->second],
                         "Keep one file for it, in the `srcs` of one target."};
    }
  }
  return namespaces;
}

}  // namespace kiln
