// Building and checking forms, for the macros that are written in C++.
#include "runtime/macros/forms.h"

#include "runtime/core/text/gensym.h"
#include "runtime/core/text/utf8.h"

namespace kiln::macros {

Forms FormsOf(Value collection) {
  Forms forms;
  for (Value item : Each(collection)) forms.push_back(item);
  return forms;
}

Value Splice(Values head, Values tail) {
  Forms items(head.begin(), head.end());
  items.insert(items.end(), tail.begin(), tail.end());
  return NewList(items);
}

Value WithMetaOf(Value form, Value original) {
  const Value meta = Meta(original);
  return meta.IsNil() ? form : WithMeta(form, meta);
}

Value FreshSymbol(std::string_view stem) {
  return MakeSymbol(std::string(stem) + "__" + std::to_string(NextGensymId()));
}

void RejectForm(const std::string& complaint, Value culprit) {
  ThrowNew(kIllegalArgumentExceptionType, "%s: %s", complaint.c_str(), PrText(culprit).c_str());
}

}  // namespace kiln::macros
