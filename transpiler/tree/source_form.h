// What the reader gives the analyzer.
#pragma once

#include "runtime/dynamic/reader/reader.h"

namespace kiln {

struct SourceFile {
  Value path;  // a String, for diagnostics
  Value name;  // a String: what *file* is
  // Without these, a form is placed by its :line and :column metadata.
  FormPositions* positions = nullptr;
};

// One form as the reader gave it, and the state in which it was read.
struct SourceForm {
  Value form;
  const SourceFile* file;
  Position position;
  Value ns;
  Value unchecked_math;
  // Generated names count up from here. It depends only on what the form defines, so that an edit
  // elsewhere renames nothing, and it is far from that of other forms, so that names do not meet.
  int64_t first_id = 0;
  int64_t next_gensym_id = 0;
  int64_t next_run_id = 0;  // for the gensyms of running it, which may fall amid its analysis
  int64_t function_count = 0;
};

}  // namespace kiln
