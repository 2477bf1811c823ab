// Reading a file form by form, with generated names that do not depend on the other forms.
#pragma once

#include <map>
#include <set>
#include <string>

#include "runtime/core/state/var_changes.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/analyze/environment.h"

namespace kiln {

// A source file: where it is, and its path below its root, such as "my/app.clj".
struct SourcePath {
  std::string path;
  std::string name;
};

// Whether the file's text has "(ns" outside a comment, and `word` after it. This is for a file that
// cannot be read as forms until it is analyzed.
bool MentionsNsForm(const std::string& path, const std::string& word);

// Keep it on the stack. It throws CompileError.
class FormStream {
 public:
  // `positions` may be null.
  FormStream(const SourcePath& source, FormPositions* positions);

  // The next form as *ns* now reads it, or null at the end.
  SourceForm* Next();

 private:
  Value Read(SourceReader& reader, int64_t& gensym_id) const;
  int64_t FirstIdOf(Value form);

  SourceFile* file_;
  SourceReader reader_;
  std::map<std::string, int> occurrences_;
  std::set<uint32_t> taken_ranges_;
};

// While it lives, gensyms go on from where the form left off.
class UsingGensymsOf {
 public:
  explicit UsingGensymsOf(int64_t& next_id) : next_id_(next_id), outer_(ResetGensymIds(next_id)) {}
  UsingGensymsOf(const UsingGensymsOf&) = delete;
  UsingGensymsOf& operator=(const UsingGensymsOf&) = delete;
  ~UsingGensymsOf() { next_id_ = ResetGensymIds(outer_); }

 private:
  int64_t& next_id_;
  int64_t outer_;
};

// While it lives, the calling thread has the bindings of a file that is being loaded, and no others
// but those that a program starts with.
class LoadingState {
 public:
  LoadingState(Value ns, Value file, Value unchecked_math);

 private:
  UsingBindingFrame restore_;
};

// Goes back to the state in which a form was read, to work on it out of turn.
class ResumedForm {
 public:
  explicit ResumedForm(SourceForm& source)
      : state_(source.ns, source.file->name, source.unchecked_math),
        gensyms_(source.next_gensym_id) {}

 private:
  LoadingState state_;
  UsingGensymsOf gensyms_;
};

}  // namespace kiln
