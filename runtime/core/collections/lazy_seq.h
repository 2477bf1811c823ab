// Reading a LazySeq, without a call if it is realised.
#pragma once

#include "runtime/core/collections/seq.h"

namespace kiln {

Value RealizeLazySeq(Value self);

// `seq` of a LazySeq.
KILN_INLINE Value ContentsOfLazySeq(Value self) {
  if (self.As<LazySeq>()->LoadState() == LazySeq::kRealized) return self.As<LazySeq>()->content;
  return RealizeLazySeq(self);
}

}  // namespace kiln
