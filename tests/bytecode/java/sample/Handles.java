package sample;

import static java.lang.invoke.MethodType.methodType;
import static sample.Show.line;
import static sample.Show.outcome;

import java.lang.invoke.*;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.*;

/** Field updaters, and handles of variables and methods. */
public final class Handles {
  private volatile int count;
  private volatile long total = Long.MAX_VALUE;
  private volatile String name;

  private static String join(String text, long number) { return text + number; }

  static void updaters() throws Exception {
    Handles target = new Handles();
    var count = AtomicIntegerFieldUpdater.newUpdater(Handles.class, "count");
    var total = AtomicLongFieldUpdater.newUpdater(Handles.class, "total");
    var name = AtomicReferenceFieldUpdater.newUpdater(Handles.class, String.class, "name");
    Runnable work = () -> { for (int i = 0; i < 200; i++) count.incrementAndGet(target); };
    Thread other = new Thread(work);
    other.start();
    work.run();
    other.join();
    line(target.count, count.compareAndSet(target, 1, 2), count.updateAndGet(target, n -> -n), count.getAndAdd(target, 3));
    line(total.compareAndSet(target, Long.MAX_VALUE, Long.MIN_VALUE), total.decrementAndGet(target));
    line(name.compareAndSet(target, null, "a"), name.compareAndSet(target, new String("a"), "b"),
         name.accumulateAndGet(target, "c", String::concat));
    line(outcome(() -> AtomicLongFieldUpdater.newUpdater(Handles.class, "count")), outcome(() -> count.get(null)));
  }

  static void variables() throws Exception {
    Handles target = new Handles();
    VarHandle count = MethodHandles.lookup().findVarHandle(Handles.class, "count", int.class);
    count.setRelease(target, 5);
    line((int) count.getAndAdd(target, 2), count.compareAndSet(target, 7, 8), (long) count.getAcquire(target),
         (int) count.compareAndExchange(target, 0, 1), (int) count.getAndBitwiseOr(target, 3), target.count);
    String[] names = {"a", null};
    VarHandle element = MethodHandles.arrayElementVarHandle(String[].class);
    line(element.compareAndSet(names, 1, null, "b"), (String) element.getAndSet(names, 0, "c"), names[0] + names[1]);
    byte[] bytes = new byte[10];
    MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).set(bytes, 1, 0x0102030405060708L);
    line((int) MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN).get(bytes, 2));
  }

  static void methods() throws Throwable {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodHandle join = lookup.findStatic(Handles.class, "join", methodType(String.class, String.class, long.class));
    MethodHandle length = lookup.findVirtual(String.class, "length", methodType(int.class));
    line(lookup.lookupClass(), join, (String) join.invokeExact("n", 1L), join.bindTo("m").invoke(2),
         (int) MethodHandles.filterReturnValue(MethodHandles.insertArguments(join, 1, 30L), length).invokeExact("ab"));
    Handles made = (Handles) lookup.findConstructor(Handles.class, methodType(void.class)).invoke();
    lookup.findSetter(Handles.class, "name", String.class).invoke(made, "set");
    line(made.name, outcome(() -> length.invoke()), outcome(() -> lookup.findVirtual(String.class, "no", length.type())));
  }

  public static void run() throws Throwable {
    updaters();
    variables();
    methods();
  }
}
