#include "runtime/core/heap/attached_thread.h"

#include <utility>

#include "runtime/core/heap/cell_supply.h"
#include "runtime/core/heap/generations.h"

namespace kiln::heap {

constinit thread_local AttachedThread* this_thread = nullptr;
constinit AttachedThread* first_thread = nullptr;

namespace {

void List(AttachedThread* thread) {
  thread->link = &first_thread;
  thread->next = std::exchange(first_thread, thread);
  if (thread->next != nullptr) thread->next->link = &thread->next;
}

// The child of a fork has only one thread, and the others' runs lay in their local storage.
void ForgetOtherThreads() {
  for (AttachedThread* thread = first_thread; thread != nullptr; thread = thread->next) {
    TakeWrites(thread->writes);
  }
  first_thread = nullptr;
  if (this_thread != nullptr) List(this_thread);
}

}  // namespace

void ListThisThread() {
  [[maybe_unused]] static const int registered =
      pthread_atfork(nullptr, nullptr, ForgetOtherThreads);
  this_thread = new AttachedThread{.context = &thread_context, .runs = cell_runs};
  const HeapLock lock;
  List(this_thread);
}

void UnlistThisThread() {
  const std::unique_ptr<AttachedThread> thread(this_thread);
  ReturnLoans();
  const HeapLock lock;
  TakeWrites(thread->writes);
  *thread->link = thread->next;
  if (thread->next != nullptr) thread->next->link = thread->link;
  this_thread = nullptr;
}

}  // namespace kiln::heap
