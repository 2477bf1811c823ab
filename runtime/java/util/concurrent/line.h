// The threads that wait for a lock, a permit or a queue, in the order in which they came.
#pragma once

#include "runtime/core/outside_world.h"
#include "runtime/core/state/waiting.h"

namespace kiln {

// Cleared memory is an empty one. The same Mutex must be held for every call.
class Line {
 public:
  // A thread's place in a line, on that thread's stack.
  class Place {
   public:
    explicit Place(Line& line, bool is_reader = false) : is_reader_(is_reader) { Join(line); }
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place() { Leave(); }

    bool is_reader() const { return is_reader_; }
    bool IsIn(const Line& line) const { return line_ == &line; }
    void MoveTo(Line& line) {
      Leave();
      Join(line);
    }

    // Sleeps until something happens. False if the deadline has passed.
    bool Sleep(Mutex& mutex, Deadline deadline) { return turn_.Wait(mutex, deadline); }

    // Waits to be first while `ready()`. False if the deadline comes before that. Throws
    // InterruptedException.
    template <typename Ready>
    bool AwaitTurn(Mutex& mutex, Deadline deadline, Ready ready) {
      return turn_.WaitUntil(mutex, deadline, [&] { return line_->first_ == this && ready(); });
    }

    // An interrupt stays pending.
    template <typename Ready>
    void AwaitTurnUninterruptibly(Mutex& mutex, Ready ready) {
      while (line_->first_ != this || !ready()) turn_.Wait(mutex);
    }

   private:
    friend class Line;

    void Join(Line& line) {
      line_ = &line;
      next_ = nullptr;
      previous_ = line.last_;
      (previous_ == nullptr ? line.first_ : previous_->next_) = this;
      line.last_ = this;
    }

    void Leave() {
      (previous_ == nullptr ? line_->first_ : previous_->next_) = next_;
      (next_ == nullptr ? line_->last_ : next_->previous_) = previous_;
      if (previous_ == nullptr) line_->WakeFirst();
    }

    Line* line_ = nullptr;
    Place* previous_ = nullptr;
    Place* next_ = nullptr;
    Condition turn_;
    bool is_reader_;
  };

  bool empty() const { return first_ == nullptr; }
  Place* first() const { return first_; }
  int64_t length() const {
    int64_t count = 0;
    for (const Place* place = first_; place != nullptr; place = place->next_) ++count;
    return count;
  }

  // Call it after any change that may have made the first one ready.
  void WakeFirst() {
    if (first_ != nullptr) first_->turn_.NotifyOne();
  }

 private:
  Place* first_;
  Place* last_;
};

// How long a member waits, and whether an interrupt ends that.
struct Patience {
  // It does not wait.
  static constexpr Patience None() { return {0, false}; }
  static constexpr Patience Until(Deadline deadline) { return {deadline, true}; }
  static constexpr Patience Endless() { return {kNever, true}; }
  static constexpr Patience Uninterruptible() { return {kNever, false}; }

  bool waits() const { return deadline != 0; }

  Deadline deadline;
  bool is_interruptible;
};

// Whether the caller, who holds the mutex, may now take what `ready()` tests for. Unless
// `goes_first`, it comes after those in the line. As on the JVM, a pending interrupt throws even if
// there is nothing to wait for.
template <typename Ready>
bool Admit(Mutex& mutex, Line& line, Patience patience, bool goes_first, Ready ready,
           bool is_reader = false) {
  if (patience.is_interruptible) CheckInterrupt();
  if ((goes_first || line.empty()) && ready()) return true;
  if (!patience.waits()) return false;
  TouchOutsideWorld("waiting for another thread");
  Line::Place place(line, is_reader);
  if (patience.is_interruptible) return place.AwaitTurn(mutex, patience.deadline, ready);
  place.AwaitTurnUninterruptibly(mutex, ready);
  return true;
}

}  // namespace kiln
