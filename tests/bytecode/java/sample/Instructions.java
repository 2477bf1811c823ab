package sample;

import static sample.Show.line;
import static sample.Show.message;
import static sample.Show.outcome;

import java.util.Arrays;

/** Arithmetic, conversions, arrays, the stack and branches, at the edges of each type. */
public class Instructions {
  static final int[] INTS = {0, 1, -1, 33, 0x8000, Integer.MAX_VALUE, Integer.MIN_VALUE};
  static final long[] LONGS = {0, -1, 65, 0x20000020000001L, Long.MAX_VALUE, Long.MIN_VALUE};
  static final float[] FLOATS = {0f, -0f, 0.1f, -2.5f, 3e38f, 1e-45f, Float.NaN, 1 / 0f};
  static final double[] DOUBLES = {0.0, -0.0, 0.1, -2.5, 3e9, 1e300, Double.NaN, -1 / 0.0};

  int count;
  long total;
  static double shared;

  static void arithmetic() {
    for (int a : INTS) {
      line(-a, (byte) a, (int) (char) a, (short) a, (long) a, (float) a, (double) a);
      for (int b : INTS) {
        line(a + b, a - b, a * b, outcome(() -> a / b), outcome(() -> a % b), a << b, a >> b, a >>> b,
            a & b, a | b, a ^ b, a < b, a <= b, a > b, a >= b, a == b, a != b);
      }
      line(a < 0, a <= 0, a > 0, a >= 0, a == 0, a != 0);
    }
    for (long a : LONGS) {
      line(-a, (int) a, (float) a, (double) a);
      for (long b : LONGS) {
        line(a + b, a - b, a * b, outcome(() -> a / b), outcome(() -> a % b), a << b, a >> b, a >>> b,
            a & b, a | b, a ^ b, a < b, a == b);
      }
    }
    for (float a : FLOATS) {
      line(-a, (int) a, (long) a, (double) a, (byte) a, (int) (char) a);
      for (float b : FLOATS) line(a + b, a - b, a * b, a / b, a % b, a < b, a > b, a <= b, a == b);
    }
    for (double a : DOUBLES) {
      line(-a, (int) a, (long) a, (float) a, (short) a);
      for (double b : DOUBLES) line(a + b, a - b, a * b, a / b, a % b, a < b, a > b, a >= b, a != b);
    }
    line(message(() -> 1 / INTS[0]), message(() -> 1L % LONGS[0]));
  }

  static void arrays() {
    boolean[] flags = {true, false};
    byte[] bytes = {(byte) 200, 1};
    char[] chars = {'a', '\uffff'};
    short[] shorts = {(short) 40000};
    float[] floats = {0.1f};
    double[] doubles = new double[2];
    long[] longs = {Long.MIN_VALUE};
    flags[1] ^= true;
    bytes[1] += 127;
    chars[1]++;
    shorts[0] *= 3;
    floats[0] *= 3;
    line(flags[1], bytes[0], bytes[1], (int) chars[1], shorts[0], floats[0], doubles[1]++, --longs[0]);
    int[][][] cube = new int[2][3][];
    String[][] table = new String[2][1];
    table[1][0] = "x";
    line(cube[1].length, cube[1][2], Arrays.deepToString(table), table.getClass().getName());
    int[] copy = INTS.clone();
    copy[0] = 9;
    line(INTS[0], copy[0], copy instanceof Object, (Object) table instanceof Object[][]);
    Object[] strings = new String[1];
    int[] none = null;
    line(outcome(() -> strings[0] = 1), outcome(() -> strings[1]), outcome(() -> bytes[-1] = 0),
        outcome(() -> new int[INTS[2]]), outcome(() -> new Show[1][INTS[2]]),
        outcome(() -> none.length), outcome(() -> none[0]), outcome(() -> (Integer[]) strings));
    line(message(() -> chars[2]), new Instructions[0].getClass().getName());
  }

  // Each assignment whose value is used has its own way to copy the top of the stack.
  void stack() {
    int[] ints = {1};
    long[] longs = {1};
    int a = count = ints[0] = 5;
    long b = total = longs[0] = 1L << 60;
    double c = shared = 2.5;
    line(a, b, c, count++, total--, ints[0]++, longs[0] += 2, shared++);
    Math.abs(b);
    Math.abs(a);
    a += 30000;
    a -= 128;
    line(a, new StringBuilder(a > 0 ? "up" : "down").append(new Instructions().count));
  }

  static String choose(int key) {
    String text = "";
    switch (key) {
      case -1: text += "a";
      case 0: case 2: text += "b"; break;
      case 1: return "c";
      default: text += "d";
    }
    switch (key) {
      case Integer.MIN_VALUE: return text + "e";
      case 33: case 0x8000: return text + "f";
    }
    return text;
  }

  static void branches() {
    for (int key : INTS) line(choose(key));
    for (String word : new String[] {"Aa", "BB", "C"}) {
      line(switch (word) { case "Aa" -> 1; case "BB" -> 2; default -> 3; });
    }
    int turns = 0;
    outer:
    for (int i = 0; i < 9; i++) {
      int j = 0;
      do {
        if (j > i) continue outer;
        if (i * j > 20) break outer;
        turns += j;
      } while (++j < 6);
    }
    Object no = Boolean.FALSE;
    line(turns, no == null, no != null, no == Boolean.FALSE, "a" == "a", new String("a") == "a");
    line("\0\ud800é☃".length(), (int) "\ud800".charAt(0), int[].class.getName(), 'x', 1e-320);
  }

  static String many(byte b, short s, char c, int i, long l, float f, double d, boolean z, Object o) {
    return b + " " + s + c + i + l + f + d + z + o + "\1\2";
  }

  public static void run() {
    arithmetic();
    arrays();
    new Instructions().stack();
    branches();
    line(many((byte) -1, (short) 2, 'c', 4, 5, 6.1f, 7.1, true, null).replaceAll("\\p{Cntrl}", "?"));
  }
}
