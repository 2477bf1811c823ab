// Where control goes in a method, and which locals it still needs at each instruction.
#pragma once

#include <optional>

#include "transpiler/bytecode/class_file.h"

namespace kiln::bytecode {

bool FallsThrough(const Instruction& instruction);

class Flow {
 public:
  struct Loop {
    size_t header;
    std::vector<bool> holds;  // by instruction
  };

  // The method has code, and no subroutine. Throws BadClassFile.
  explicit Flow(const Method& method);

  size_t local_count() const { return local_count_; }
  bool IsLive(size_t index, size_t local) const {
    return (live_[index * words_ + local / 64] >> local % 64 & 1) != 0;
  }
  // In the order in which they are tried.
  const std::vector<const Handler*>& HandlersAt(size_t index) const { return handlers_[index]; }
  // Whether the instruction starts a body of the tree's Graph. Any other has one way in, and has
  // the handlers of the instruction before it, which need the same values of the locals.
  bool IsLabel(size_t index) const { return is_label_[index]; }
  std::optional<Loop> FindLoopWithSideEntry() const;

 private:
  void FindEdges();
  void FindLiveLocals();
  void FindLabels();

  const Method& method_;
  size_t local_count_ = 1;
  size_t words_ = 0;
  std::vector<std::vector<const Handler*>> handlers_;
  std::vector<std::vector<size_t>> successors_;    // with the handlers
  std::vector<std::vector<size_t>> predecessors_;  // that can be reached
  std::vector<size_t> postorder_;
  // When the search from the start came to each instruction and left it, as counts of `postorder_`.
  std::vector<std::pair<size_t, size_t>> visits_;
  std::vector<std::pair<size_t, size_t>> back_edges_;
  std::vector<uint64_t> live_;  // a row of bits for each instruction
  std::vector<bool> is_label_;
};

}  // namespace kiln::bytecode
