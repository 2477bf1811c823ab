package sample;

import static sample.Show.line;
import static sample.Show.outcome;

/** The places where Kiln leaves out a test, guesses a method or copies one into its caller. */
public class Shortcuts {
  abstract static class Animal {
    int legs = -4;
    char[] sound;
    Animal friend;

    abstract String name();
    int legs() { return legs; }
    public long weight(int scale, float extra) { return (long) (scale * legs() + extra); }
  }

  static class Cat extends Animal {
    String name() { return "cat"; }
  }

  static class Lion extends Cat {
    String name() { return "lion, a " + super.name(); }
  }

  static class Hen extends Animal {
    String name() { return "hen"; }
    int legs() { return 2; }
  }

  static class Ant extends Animal {
    String name() { return "ant"; }
  }

  static class Eel extends Animal {
    String name() { return "eel"; }
  }

  /** Clojure code extends it too. */
  public abstract static class Source {
    public abstract Source next();
    public int depth() { return next() == null ? 0 : 1 + next().depth(); }
  }

  static class Empty extends Source {
    public Source next() { return null; }
  }

  public static int depthOf(Source source) { return source.depth(); }

  static class Limits {
    int most = 3;

    void check(int count) {
      if (count > most) throw refusal();
    }

    private static RuntimeException refusal() { return new IllegalStateException(); }
  }

  public static void exceedLimit() {
    new Limits().check(4);
  }

  static int counter = Integer.MAX_VALUE;
  static boolean[] flags;
  static String[][] table;

  private static Animal[] zoo() {
    return new Animal[] {new Cat(), new Lion(), new Hen(), new Ant(), new Eel()};
  }

  static void calls() {
    for (int round = 0; round < 2; round++) {
      for (Animal animal : zoo()) line(animal.name(), animal.legs(), animal.weight(3, 0.5f));
    }
    for (Cat cat : new Cat[] {new Cat(), new Lion(), null}) line(outcome(() -> cat.name()));
    line(depthOf(new Empty()), outcome(() -> depthOf(null)));
  }

  /** What holds as a loop begins stops holding on a later turn, and then for each local in turn. */
  static String loops() {
    Animal first = new Cat();
    Animal second = first, third = first, fourth = first, fifth = first, sixth = first, last = first;
    StringBuilder text = new StringBuilder();
    try {
      for (int turn = 0; turn < 20; turn++) {
        text.append(last.legs).append(last instanceof Cat ? 'c' : 'o');
        last = sixth;
        sixth = fifth;
        fifth = fourth;
        fourth = third;
        third = second;
        second = first;
        first = turn == 0 ? new Hen() : null;
      }
    } catch (NullPointerException thrown) {
      text.append(" null");
    }
    return text.toString();
  }

  static String casts() {
    Object item = new Cat();
    StringBuilder text = new StringBuilder();
    for (Object next : new Object[] {new Lion(), null, new Hen(), "text", new int[0]}) {
      try {
        text.append(((Cat) item).name());
      } catch (RuntimeException thrown) {
        text.append(thrown.getClass().getSimpleName());
      }
      item = next;
    }
    return text.toString();
  }

  static void fields() {
    Animal cat = new Cat();
    line(outcome(() -> cat.friend.legs), outcome(() -> cat.friend.legs = 1), outcome(() -> cat.friend.name()),
        outcome(() -> cat.sound.length), outcome(() -> cat.sound[0]), outcome(() -> cat.sound[0] = 'a'),
        outcome(() -> flags[0]), outcome(() -> table[0]));
    cat.sound = new char[] {'m', '\uffff'};
    for (int index : new int[] {Integer.MIN_VALUE, -1, 1, 2, Integer.MAX_VALUE}) {
      line(outcome(() -> (int) cat.sound[index]), outcome(() -> (int) (cat.sound[index] = 'w')));
    }
    flags = new boolean[] {false, true};
    flags[0] = !flags[0];
    table = new String[][] {{"a"}, null};
    Object[] rows = table;
    line(flags[0], flags[1], table[0][0], outcome(() -> table[1][0]), outcome(() -> rows[0] = "b"),
        outcome(() -> rows[0] = null), outcome(() -> rows[2] = "b"));
    cat.legs *= 1 << 29;
    cat.friend = cat;
    line(cat.legs, --cat.friend.legs, ++counter, cat.friend == cat, cat.friend == new Cat());
    Long wide = Long.MAX_VALUE;
    Object[] boxes = {wide};
    line(boxes[0] == wide, boxes[0] == "text");
  }

  enum Side { LEFT, RIGHT { public String toString() { return "right"; } } }

  interface Gauge {
    boolean isOn();
    short level();
    char mark();
  }

  static class Dial implements Gauge {
    public boolean isOn() { return true; }
    public short level() { return -3; }
    public char mark() { return '\uffff'; }
  }

  static void members() {
    for (Side side : Side.values()) line(side, side.name(), side.ordinal());
    Side none = null;
    line(outcome(() -> none.ordinal()));
    for (Gauge gauge : new Gauge[] {new Dial(), null}) {
      line(outcome(() -> gauge.isOn()), outcome(() -> gauge.level()), outcome(() -> (int) gauge.mark()));
    }
    for (int bits : new int[] {0, -1, 0x80000001, 0x12345678}) {
      long wide = bits * 0x100000003L;
      line(Integer.rotateLeft(bits, 0), Integer.rotateLeft(bits, 33), Integer.rotateRight(bits, -5),
          Long.rotateLeft(wide, 64), Long.rotateRight(wide, 7), Integer.reverseBytes(bits), Long.reverseBytes(wide),
          Integer.numberOfLeadingZeros(bits), Long.numberOfTrailingZeros(wide), Integer.bitCount(bits));
    }
    for (char unit : "/09:@AZ[`az{\u0669\uff3a".toCharArray()) line(Character.digit(unit, 36), Character.digit(unit, 10));
    char[] units = "abcdefghijklmnop\u20ac".toCharArray();
    String full = new String(units, 0, 16);
    StringBuilder text = new StringBuilder().append(units, 0, 16).append(units, 9, 8).append(units, 0, 2);
    line(full.substring(15), full.substring(1), full.substring(3, 9), text.length(), text.toString().hashCode());
    full.getChars(13, 16, units, 14);
    line(new String(units), outcome(() -> { full.getChars(0, 4, units, 14); return null; }));
  }

  public static void run() {
    members();
    calls();
    line(loops(), casts());
    fields();
  }
}
