// Reading source files, and numbering the generated names of each form.
#include "transpiler/load/source.h"

#include <sstream>

#include "runtime/dynamic/runtime_vars.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

// The ids stay below 2^31, as the JVM's do.
constexpr int64_t kIdsPerForm = 1000;
constexpr uint32_t kIdRanges = 2'000'000;

CompileError AsCompileError(const SyntaxError& error, const SourceFile& file) {
  return {StrText(file.path), error.position, error.message};
}

SourceReader OpenReader(const SourcePath& source, const SourceFile& file) {
  std::string text;
  if (!ReadWholeFile(source.path, text))
    throw CompileError{source.path, {}, "cannot read the file"};
  try {
    return {text, source.path.ends_with(".cljc"), file.positions};
  } catch (const SyntaxError& error) {
    throw AsCompileError(error, file);
  }
}

// The names that a list begins with, such as "defmethod area :circle".
std::string Heading(Value form) {
  std::string heading;
  Value rest = IsSeq(form) ? Seq(form) : kNil;
  const int length = IsCallOf(form, KILN_SYMBOL("defmethod")) ? 3 : 2;
  for (int i = 0; i < length && (IsSymbol(First(rest)) || IsKeyword(First(rest))); ++i) {
    heading += StrText(First(rest)) + " ";
    rest = Next(rest);
  }
  return heading;
}

}  // namespace

bool MentionsNsForm(const std::string& path, const std::string& word) {
  std::string text;
  if (!ReadWholeFile(path, text)) return false;
  std::string code;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line, '\n');) {
    code += line.substr(0, line.find_first_of(";\r")) + ' ';
  }
  return code.find(word, code.find("(ns ")) != std::string::npos;
}

FormStream::FormStream(const SourcePath& source, FormPositions* positions)
    : file_(GcNew<SourceFile>(NewString(source.path), NewString(source.name), positions)),
      reader_(OpenReader(source, *file_)) {}

Value FormStream::Read(SourceReader& reader, int64_t& gensym_id) const {
  const UsingGensymsOf gensyms(gensym_id);
  try {
    return reader.Read();
  } catch (const SyntaxError& error) {
    throw AsCompileError(error, *file_);
  }
}

int64_t FormStream::FirstIdOf(Value form) {
  const std::string heading = Heading(form);
  const std::string key = StrText(file_->name) + heading + std::to_string(occurrences_[heading]++);
  uint32_t range = static_cast<uint32_t>(Hash(NewString(key))) % kIdRanges;
  while (!taken_ranges_.insert(range).second) range = (range + 1) % kIdRanges;
  return (range + 1) * kIdsPerForm;
}

// The ids depend on the form, so one that draws on them while it is read is read twice.
SourceForm* FormStream::Next() {
  SourceReader second_reader = reader_.Fork();
  int64_t ids_drawn = 0;
  const Value form = Read(reader_, ids_drawn);
  if (form == kAbsent) return nullptr;
  auto* source = GcNew<SourceForm>(form, file_, reader_.form_position(), CurrentNamespace(),
                                   DerefVar(var_unchecked_math));
  source->first_id = source->next_gensym_id = FirstIdOf(form);
  if (ids_drawn > 0) source->form = Read(second_reader, source->next_gensym_id);
  return source;
}

LoadingState::LoadingState(Value ns, Value file, Value unchecked_math) : restore_(kNil) {
  GcVector<Value> pairs{&var_ns, ns, &var_file, file, &var_unchecked_math, unchecked_math};
  for (Var* var : {&var_warn_on_reflection, &var_assert, &var_math_context, &var_data_readers,
                   &var_default_data_reader_fn, &var_print_length, &var_print_level,
                   &var_print_meta, &var_print_namespace_maps}) {
    pairs.insert(pairs.end(), {var, var->root});
  }
  PushBindingPairs(pairs);
}

}  // namespace kiln
