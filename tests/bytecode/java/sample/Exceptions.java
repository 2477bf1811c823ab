package sample;

import static sample.Show.line;
import static sample.Show.message;
import static sample.Show.outcome;

import java.io.IOException;

/** Handlers, monitors, volatile fields and the initialisation of classes. */
public class Exceptions {
  public static class Refusal extends IOException {
    public final int code;

    public Refusal(int code, Throwable cause) {
      super("refused", cause);
      this.code = code;
    }

    @Override
    public String getMessage() {
      return super.getMessage() + " with " + code;
    }
  }

  record Resource(String name) implements AutoCloseable {
    public void close() {
      throw new IllegalStateException(name);
    }
  }

  public static int fail(int how) throws Refusal {
    if (how == 1) throw new Refusal(7, null);
    if (how == 2) throw new IllegalArgumentException();
    if (how == 3) throw null;
    return how;
  }

  // A handler sees each local as it was when the exception was thrown.
  static String steps(int how) {
    int step = 0;
    long wide = 0;
    String trail = "";
    for (int turn = 0; turn < 3; turn++) {
      try {
        try {
          step++;
          wide += fail(turn == 0 ? how : 0);
          step += 10;
          if (turn == 1) continue;
          wide = fail(turn == 2 ? how : 5);
          step += 100;
        } catch (Refusal | IllegalArgumentException e) {
          trail += "c" + step;
          if (turn == 2) return trail;
        } finally {
          trail += "f" + wide;
        }
      } catch (RuntimeException e) {
        trail += "r" + step;
      }
    }
    return trail + step;
  }

  @SuppressWarnings("finally")
  static int overruled() {
    try {
      throw new Error();
    } finally {
      return 4;
    }
  }

  static int recurse(int depth) {
    return recurse(depth + 1) + 1;
  }

  static int counted;
  volatile boolean stop;
  volatile long wide;

  static synchronized void count() {
    counted++;
  }

  synchronized boolean holds(int how) throws Refusal {
    return fail(how) == 0 && Thread.holdsLock(this);
  }

  void threads() throws InterruptedException {
    line(outcome(() -> holds(0)), outcome(() -> holds(1)), Thread.holdsLock(this));
    line(outcome(() -> { synchronized (this) { return fail(2); } }), Thread.holdsLock(this));
    Thread other = new Thread(() -> {
      for (int i = 0; i < 2000; i++) count();
      while (!stop) Thread.onSpinWait();
      synchronized (this) {
        wide = Long.MIN_VALUE;
        notifyAll();
      }
    });
    other.start();
    for (int i = 0; i < 2000; i++) count();
    synchronized (this) {
      stop = true;
      while (wide == 0) wait();
    }
    other.join();
    line(counted, wide);
  }

  static int note(String text) {
    line("initialising", text);
    return text.length();
  }

  interface Quiet { int VALUE = note("Quiet"); }
  interface Eager { int VALUE = note("Eager"); default void act() {} }
  static class Base { static int seen = note("Base") + Derived.early; static void touch() {} }
  static class Derived extends Base implements Quiet, Eager {
    static final String CONSTANT = "constant";
    static int early = note("Derived");
  }
  static class Broken { static int value = 1 / Instructions.INTS[0]; }
  static class ByName { static { note("ByName"); } }

  static void initialisation() {
    line(Derived.CONSTANT, Derived.class.getName(), new Derived[1].length);
    line(new Derived() != null, Base.seen, Derived.early);
    line(Quiet.VALUE);
    line(outcome(() -> Broken.value), outcome(() -> Broken.value), message(Broken::new));
    line(outcome(() -> Class.forName("sample.Exceptions$ByName")));
  }

  public static void run() throws Exception {
    for (int how = 0; how < 4; how++) line(steps(how));
    line(overruled(), message(() -> fail(1)), new Refusal(1, new Error("why")).getCause(), new Refusal(2, null));
    try (Resource first = new Resource("first"); Resource second = new Resource("second")) {
      fail(1);
    } catch (Refusal refusal) {
      line(refusal.code, java.util.Arrays.toString(refusal.getSuppressed()));
    }
    line(outcome(() -> recurse(0)));
    new Exceptions().threads();
    initialisation();
  }
}
