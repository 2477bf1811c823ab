#include "transpiler/load/url_reading.h"

#include <algorithm>
#include <set>
#include <string>

#include "runtime/core/state/namespace.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/net/locator.h"
#include "transpiler/tree/children.h"
#include "transpiler/tree/nodes.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;

// These open their first argument.
constexpr std::string_view kOpeners[] = {"clojure.core/slurp",
                                         "clojure.java.io/reader",
                                         "clojure.java.io/make-reader",
                                         "clojure.java.io/input-stream",
                                         "clojure.java.io/make-input-stream",
                                         "clojure.java.io/default-streams-impl"};
// These run code that the build does not see.
constexpr std::string_view kEvaluators[] = {"clojure.core/eval",        "clojure.core/load-string",
                                            "clojure.core/load-reader", "clojure.core/load-file",
                                            "clojure.main/repl",        "clojure.main/load-script"};
// These evaluate only for their callers, and most programs that load them want something else.
constexpr std::string_view kOnlyPassOn[] = {"clojure.main", "clojure.lang.compiler"};

// "ns/name" if the node names a var, or is a symbol by which `resolve` could find one.
std::string VarNamedBy(const Node& node) {
  if (node.kind == Kind::kVarRef) return VarName(node.As<ast::VarRef>().var);
  const Value constant = node.kind == Kind::kConstant ? node.As<ast::Constant>().value : kNil;
  if (IsSymbol(constant)) {
    const std::string text = StrText(constant);
    return text == "slurp" ? "clojure.core/slurp" : text;
  }
  return constant.Is(kVarType) ? VarName(constant.As<Var>()) : "";
}

bool IsAmong(const std::string& name, const auto& names) {
  return std::ranges::find(names, name) != std::end(names);
}

// Whether the node is a string with which only a path or a file's URL can begin, or be.
bool SpellsPath(const Node& node, bool is_whole) {
  if (node.kind != Kind::kConstant || !IsString(node.As<ast::Constant>().value)) return false;
  const std::string text = ToUtf8(node.As<ast::Constant>().value);
  const size_t mark = text.find_first_of(":/");
  return mark == text.npos ? is_whole : text[mark] == '/' || text.starts_with("file:");
}

bool HasLocalType(const Node& source) {
  const Type* type = source.type;
  return type != nullptr && type->kind != TypeKind::kInterface && type != &kObjectType &&
         type != &kStringType && type != &kUrlType && type != &kUriType;
}

// The argument that a call opens, or null if it is no such call.
const Node* OpenedBy(const Node& node) {
  constexpr std::string_view kMethod = "openStream";
  if (node.kind == Kind::kInvoke) {
    const auto& call = node.As<ast::Invoke>();
    const bool opens = IsAmong(VarNamedBy(*call.function), kOpeners) && !call.arguments.empty();
    return opens ? call.arguments[0] : nullptr;
  }
  if (node.kind == Kind::kHostCall) {
    const auto& call = node.As<ast::HostCall>();
    const bool opens = call.member->owner == &kUrlType && call.member->name == kMethod;
    return opens ? call.arguments[0] : nullptr;
  }
  if (node.kind != Kind::kDynamicHostCall) return nullptr;
  const auto& call = node.As<ast::DynamicHostCall>();
  const bool opens = call.has_receiver && call.name == MakeKeyword(kMethod);
  return opens ? call.arguments[0] : nullptr;
}

class Search {
 public:
  bool MayReadUrl(const Node& node) {
    if (const std::string name = VarNamedBy(node); !name.empty()) {
      return IsAmong(name, kOpeners) ||
             (IsAmong(name, kEvaluators) && !IsAmong(StrText(CurrentNamespace()), kOnlyPassOn));
    }
    if (node.kind == Kind::kLet) {
      for (const ast::Binding& binding : node.As<ast::Let>().bindings) {
        if (IsLocalSource(*binding.value)) local_sources_.insert(binding.local);
      }
    }
    const Node* opened = OpenedBy(node);
    if (opened != nullptr && !IsLocalSource(*opened)) return true;
    const Node* opener =
        opened != nullptr && node.kind == Kind::kInvoke ? node.As<ast::Invoke>().function : nullptr;
    return std::ranges::any_of(
        ChildrenOf(node), [&](const Node* child) { return child != opener && MayReadUrl(*child); });
  }

 private:
  bool IsLocalSource(const Node& source) const {
    if (SpellsPath(source, true)) return true;
    if (source.kind == Kind::kCast)
      return IsLocalSource(*source.As<ast::Cast>().value) || HasLocalType(source);
    if (source.kind == Kind::kLocalRef &&
        local_sources_.contains(source.As<ast::LocalRef>().local)) {
      return true;
    }
    if (source.kind == Kind::kInvoke) {
      const auto& call = source.As<ast::Invoke>();
      const std::string name = VarNamedBy(*call.function);
      if (name == "clojure.java.io/resource") return true;
      if (name == "clojure.core/str" && !call.arguments.empty()) {
        return SpellsPath(*call.arguments[0], false);
      }
    }
    return HasLocalType(source);
  }

  std::set<const ast::Local*> local_sources_;
};

}  // namespace

bool MayReadUrl(const Node& node) { return Search().MayReadUrl(node); }

}  // namespace kiln
