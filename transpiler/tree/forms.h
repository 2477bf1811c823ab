// Taking forms apart.
#pragma once

#include <string>

#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

using Forms = GcVector<Value>;

inline Forms ItemsOf(Value collection) {
  Forms items;
  for (const Value item : Each(collection)) items.push_back(item);
  return items;
}

inline Value Second(Value list) { return First(Next(list)); }

inline bool IsQualified(Value symbol) { return !symbol.As<Name>()->ns.IsNil(); }
inline bool IsPlainSymbol(Value form) { return IsSymbol(form) && !IsQualified(form); }

// The part of a symbol or keyword after any slash.
inline std::string NameOf(Value name) { return ToUtf8(name.As<Name>()->name); }

// Whether `form` is this symbol.
inline bool IsSymbolNamed(Value form, Value symbol) {
  return IsSymbol(form) && form.As<Symbol>()->hash == symbol.As<Symbol>()->hash &&
         Equiv(form, symbol);
}

// Whether `form` is a list that begins with this symbol.
inline bool IsCallOf(Value form, Value symbol) {
  return IsSeq(form) && IsSymbolNamed(First(form), symbol);
}

inline Value MetaAt(Value form, Value key) { return Get(Meta(form), key); }

}  // namespace kiln
