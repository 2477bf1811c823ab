#include "transpiler/load/form_digests.h"

#include <algorithm>

#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/pattern.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/load/form_effects.h"
#include "transpiler/tree/children.h"
#include "transpiler/tree/facts.h"
#include "transpiler/tree/forms.h"
#include "transpiler/tree/nodes.h"

namespace kiln {
namespace {

bool IsShownByItsText(Value value) {
  return !value.IsObject() || IsNumber(value) || IsString(value) ||
         Implements(value, Interface::kNamed) || value.Is(kClassType) || value.Is(kVarType) ||
         value.Is(kPatternType);
}

class Digester {
 public:
  explicit Digester(uint64_t earlier) { Add(std::to_string(earlier)); }

  uint64_t digest() const { return std::hash<std::string>()(text_); }
  // False if it met an object that it cannot tell from another of its class.
  bool is_exact() const { return is_exact_; }

  void Add(std::string_view word) { text_ += std::to_string(word.size()).append(":").append(word); }

  void AddValue(Value value, bool has_positions) {
    CheckStack();
    Add(value.IsNil() ? "nil" : TypeOf(value)->name);
    if (IsShownByItsText(value)) {
      // UTF-8 would make all lone surrogates alike.
      const std::u16string units = ToUtf16(Str(value));
      Add({reinterpret_cast<const char*>(units.data()), units.size() * sizeof(char16_t)});
    } else if (Implements(value, Interface::kIPersistentCollection) && !IsUserType(TypeOf(value))) {
      for (const Value item : Each(value)) AddValue(item, has_positions);
    } else {
      is_exact_ = false;
      return;
    }
    Add("^");
    if (!value.Is(kVarType)) AddMeta(Meta(value), has_positions);
    Add(")");
  }

  // The text of the form leaves out what its names mean, and what macros have made of its lines.
  void AddTree(const ast::Node& node) {
    CheckStack();
    Add(std::to_string(static_cast<int>(node.kind)));
    Add(node.type == nullptr ? "" : node.type->name);
    const ast::Node* skipped = nullptr;
    if (node.kind == ast::Kind::kConstant) {
      AddValue(node.As<ast::Constant>().value, /*has_positions=*/true);
    } else if (node.kind == ast::Kind::kHostCall) {
      Add(node.As<ast::HostCall>().member->name);
    } else if (node.kind == ast::Kind::kDynamicHostCall) {
      Add(StrText(node.As<ast::DynamicHostCall>().name));
    } else if (node.kind == ast::Kind::kDef) {
      // A build that reads a var's metadata depends on all the text of that var's own namespace.
      const auto& def = node.As<ast::Def>();
      if (IsConstant(def.meta) && StrText(def.var->ns_name) == own_namespace) skipped = def.meta;
    }
    for (const ast::Node* child : ChildrenOf(node)) {
      if (child != skipped) AddTree(*child);
    }
    Add(")");
  }

  std::string own_namespace;

 private:
  void AddMeta(Value meta, bool has_positions) {
    for (const Value entry : Each(meta)) {
      const bool is_position =
          Key(entry) == KILN_KEYWORD("line") || Key(entry) == KILN_KEYWORD("column");
      if (has_positions || !is_position) AddValue(entry, has_positions);
    }
  }

  std::string text_;
  bool is_exact_ = true;
};

bool HasDocstring(Value form) {
  return DefinesOnlyAFunction(form) && NameOf(First(form)) != "defmethod" && Count(form) > 3 &&
         IsString(Nth(form, 2));
}

bool IsPlainDefinition(const ast::TopLevel& piece, const std::string& ns_name) {
  if (piece.node->kind != ast::Kind::kDef) return false;
  const auto& def = piece.node->As<ast::Def>();
  const VarFacts& facts = FactsOf(def.var);
  return def.value != nullptr && def.value->kind == ast::Kind::kFn && IsConstant(def.meta) &&
         StrText(def.var->ns_name) == ns_name && !HasFlag(def.var, kVarMacro) &&
         !HasFlag(def.var, kVarDynamic) && !facts.is_const && !facts.has_inline;
}

// For a form that no digest can describe, any change to its file counts.
void AddFileIfInexact(Digester& digester, const std::string& path) {
  std::string text;
  if (!digester.is_exact() && ReadWholeFile(path, text)) digester.Add(text);
}

}  // namespace

size_t FormDigests::Begin(const SourceForm& source, const std::string& ns_name) {
  Form& form = forms_.emplace_back(Form{.ns_name = ns_name, .path = StrText(source.file->path)});
  Digester digester(source.first_id);
  const Value text = source.form;
  if (HasDocstring(text)) {
    digester.AddValue(Cons(First(text), Cons(Second(text), Next(Next(Next(text))))), false);
  } else {
    digester.AddValue(text, /*has_positions=*/false);
  }
  form.may_be_plain = DefinesOnlyAFunction(text);
  if (form.may_be_plain) {
    GcVector<Var*> named;
    AddVarsNamedIn(text, named);
    for (const Var* var : named) form.named.insert(VarName(var));
  }
  for (const std::string& name : form.named) digester.Add(name);
  AddFileIfInexact(digester, form.path);
  form.digest = digester.digest();
  return forms_.size() - 1;
}

void FormDigests::Add(size_t number, const ast::TopLevel& piece) {
  Form& form = forms_[number];
  Digester digester(form.digest);
  digester.own_namespace = form.ns_name;
  digester.AddTree(*piece.node);
  for (const GcVector<Var*>* vars : {&piece.named, &piece.named_in_functions}) {
    for (const Var* var : *vars) digester.Add(*form.named.insert(VarName(var)).first);
  }
  for (const Var* var : piece.defined) digester.Add(form.defined.emplace_back(VarName(var)));
  AddFileIfInexact(digester, form.path);
  form.digest = digester.digest();
  form.may_be_plain &= IsPlainDefinition(piece, form.ns_name);
}

std::vector<bool> FormDigests::FindMacroSide(const std::map<std::string, LoadNotes>& notes) const {
  std::map<std::string, std::vector<size_t>> definitions;
  for (size_t i = 0; i < forms_.size(); ++i) {
    for (const std::string& var : forms_[i].defined) definitions[var].push_back(i);
  }
  std::vector<size_t> pending;
  for (size_t i = 0; i < forms_.size(); ++i) {
    const Form& form = forms_[i];
    const auto own = notes.find(form.ns_name);
    const bool is_plain = form.may_be_plain && own != notes.end() &&
                          !own->second.expands_in_order && form.defined.size() == 1 &&
                          definitions[form.defined[0]].size() == 1;
    if (!is_plain) pending.push_back(i);
  }
  std::vector<bool> is_macro_side(forms_.size());
  while (!pending.empty()) {
    const size_t index = pending.back();
    pending.pop_back();
    if (is_macro_side[index]) continue;
    is_macro_side[index] = true;
    for (const std::string& var : forms_[index].named) {
      std::ranges::copy(definitions[var], std::back_inserter(pending));
    }
  }
  return is_macro_side;
}

SourceDigests FormDigests::Finish(const std::map<std::string, LoadNotes>& notes) const {
  const std::vector<bool> is_macro_side = FindMacroSide(notes);
  SourceDigests digests;
  size_t macro_side_count = 0;
  for (size_t i = 0; i < forms_.size(); ++i) {
    const Form& form = forms_[i];
    const std::string digest = std::to_string(form.digest) + "\n";
    if (is_macro_side[i]) {
      ++macro_side_count;
      digests.macro_side += digest;
      digests.macro_side_vars.insert(form.defined.begin(), form.defined.end());
    } else {
      // The forms before it cannot `resolve` it as they load, and those after it can.
      digests.plain_functions[form.defined[0]] = std::to_string(macro_side_count) + " " + digest;
    }
  }
  return digests;
}

}  // namespace kiln
