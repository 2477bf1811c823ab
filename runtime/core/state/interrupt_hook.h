// Lets an interrupt reach a thread that waits in a system call, and not on its Sleeper.
#pragma once

namespace kiln {

struct Sleeper;

// From now on, Interrupt calls `hook` after it has set the thread's flag. There is one hook.
void SetInterruptHook(void (*hook)(Sleeper* sleeper));

}  // namespace kiln
