// Reading and checking data_readers.clj.
#include "transpiler/load/data_readers.h"

#include <algorithm>

#include "runtime/dynamic/runtime_vars.h"
#include "transpiler/load/source.h"
#include "transpiler/tree/forms.h"

namespace kiln {

bool IsDataReaderFile(std::string_view path) {
  return std::ranges::count(kDataReaderFiles, path.substr(path.rfind('/') + 1)) > 0 &&
         !MentionsNsForm(std::string(path), "data");
}

Value LoadDataReaders(const std::string& path) {
  FormStream stream({path, path}, GcNew<FormPositions>());
  const SourceForm* source = stream.Next();
  if (source == nullptr || !IsMap(source->form)) {
    throw CompileError{path, {1, 1}, "this file must hold a map from tags to function names"};
  }
  Value readers = NewArrayMap({});
  for (const Value entry : Each(source->form)) {
    const Value tag = Key(entry);
    const Value name = Val(entry);
    const auto fail = [&](const std::string& message) {
      const Position position = source->file->positions->Find(tag);
      throw CompileError{path, position.line != 0 ? position : source->position, message};
    };
    if (!IsSymbol(tag) || !IsSymbol(name) || !IsQualified(name)) {
      fail("each tag must be a symbol, and be followed by a name such as my.app/read-point");
    }
    const Value home = NamespaceNamed(NewSymbol(kNil, name.As<Symbol>()->ns));
    const Value reader = InternVar(home, NewSymbol(kNil, name.As<Symbol>()->name));
    if (const Value other = GetOr(RootOf(var_data_readers), tag, reader); other != reader) {
      fail("another file gives the tag " + StrText(tag) + " the reader " + PrText(other));
    }
    readers = Assoc(readers, WithMeta(tag, kNil), reader);
  }
  AddDataReaders(readers);
  return readers;
}

}  // namespace kiln
