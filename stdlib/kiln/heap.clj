(ns kiln.heap
  "Figures of the garbage collector, for a program's own metrics.")

(defn stats
  "Returns a map of whole numbers. The last five count from the program's start.

  :heap-bytes           The memory that the heap occupies.
  :live-bytes           What the last collection kept. After a young one, this includes old
                        objects that have died.
  :limit-bytes          The size at which allocating throws OutOfMemoryError.
  :allocated-bytes      All that has been allocated.
  :collections          How many there have been, of every kind.
  :full-collections     Those that looked at the whole heap.
  :pause-nanos          The time in which the collector has held the program up.
  :longest-pause-nanos  The longest such pause."
  []
  (zipmap [:heap-bytes :live-bytes :limit-bytes :allocated-bytes
           :collections :full-collections :pause-nanos :longest-pause-nanos]
          (kiln.lang.Heap/figures)))
