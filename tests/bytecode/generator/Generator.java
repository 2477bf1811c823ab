import java.util.Random;

/** Prints the class sample.Generated: random methods on every primitive type, with branches and handlers. */
public class Generator {
  static final String[] TYPES = {"int", "long", "float", "double", "byte", "short", "char"};
  static final String[] CONSTANTS = {"0", "1", "-1", "7", "31", "255", "65537", "0x7fffffff", "0x80000000",
      "1234567890123L", "0x8000000000000000L", "0.1f", "16777217f", "-2.5", "1e19", "'z'"};

  static Random random;
  static int loops;

  static String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  static String place(String type) {
    return pick(type + "0", type + "1", "this." + type + "Field", type + "Static", type + "s[int0 & 3]");
  }

  static String expression(String type, int depth) {
    if (depth == 0) return random.nextInt(4) == 0 ? "(" + type + ") " + pick(CONSTANTS) : place(type);
    boolean isInteger = !type.equals("float") && !type.equals("double");
    String left = expression(type, depth - 1);
    return "(" + type + ") (" + switch (random.nextInt(8)) {
      case 0 -> expression(pick(TYPES), depth - 1);
      case 1 -> condition(depth - 1) + " ? " + left + " : " + expression(type, depth - 1);
      case 2 -> pick("-(", isInteger ? "~(" : "+(") + left + ")";
      case 3 -> place(type) + pick("++", "--", " += " + left, " = " + left);
      default -> left + (isInteger ? pick(" + ", " - ", " * ", " / ", " % ", " & ", " | ", " ^ ", " << ", " >> ", " >>> ")
          : pick(" + ", " - ", " * ", " / ", " % ")) + expression(type, depth - 1);
    } + ")";
  }

  static String condition(int depth) {
    String type = pick(TYPES);
    String test = expression(type, depth) + pick(" < ", " <= ", " > ", " >= ", " == ", " != ") + place(type);
    return random.nextInt(4) > 0 ? test : "!(" + test + pick(" && ", " || ") + condition(0) + ")";
  }

  static String block(int depth, int outerLoop) {
    return "{\n" + statement(depth, outerLoop) + statement(depth, outerLoop) + "}\n";
  }

  static String statement(int depth, int outerLoop) {
    String type = pick(TYPES);
    switch (depth == 0 ? 0 : random.nextInt(7)) {
      case 1:
        return "if (" + condition(1) + ") " + block(depth - 1, outerLoop) + "else " + block(depth - 1, outerLoop);
      case 2:
        int loop = ++loops;
        return "loop%1$d: for (int turn%1$d = 0; turn%1$d < 3; turn%1$d++) ".formatted(loop)
            + block(depth - 1, outerLoop > 0 && random.nextBoolean() ? outerLoop : loop);
      case 3:
        return "try " + block(depth - 1, outerLoop) + "catch (ArithmeticException e" + ++loops + ") "
            + block(depth - 1, outerLoop) + pick("", "finally " + block(0, 0));
      case 4:
        return "switch (" + expression("int", 1) + " & 3) {\ncase 0: " + block(depth - 1, outerLoop)
            + "case " + pick("1", "3") + ": " + block(0, 0) + "break;\ndefault: " + block(0, 0) + "}\n";
      case 5:
        return "if (" + condition(0) + ") "
            + (outerLoop > 0 ? pick("break", "continue") + " loop" + outerLoop : "int1 /= byte0 & 1") + ";\n";
      default:
        return "mix(" + place(type) + " = " + expression(type, 2) + ");\n";
    }
  }

  /** Takes the seed and the number of methods. */
  public static void main(String[] arguments) {
    random = new Random(Long.parseLong(arguments[0]));
    int count = Integer.parseInt(arguments[1]);
    StringBuilder text = new StringBuilder("package sample;\npublic class Generated {\nlong hash;\n");
    text.append("void mix(long n) { hash = hash * 31 + n; }\n");
    text.append("void mix(float x) { mix(Float.floatToIntBits(x)); }\n");
    text.append("void mix(double x) { mix(Double.doubleToLongBits(x)); }\n");
    String locals = "";
    String mixing = "";
    for (String type : TYPES) {
      text.append("%1$s %1$sField = 3; static %1$s %1$sStatic; %1$s[] %1$ss = {1, 2, 3, 4};\n".formatted(type));
      locals += "%1$s %1$s0 = (%1$s) seed, %1$s1 = (%1$s) (seed * 77 >> 3);\n".formatted(type);
      mixing += "mix(%1$s0); mix(%1$s1);\n".formatted(type);
    }
    String calls = "";
    for (int i = 0; i < count; i++) {
      text.append("Object method" + i + "(long seed) {\n" + locals + "try " + block(3, 0));
      text.append("catch (ArithmeticException e) { mix(1); }\n" + mixing + "return hash;\n}\n");
      calls += "Show.line(%1$d, new Generated().method%1$d(0), new Generated().method%1$d(-5), ".formatted(i)
          + "new Generated().method%d(0x123456789abcdL));\n".formatted(i);
    }
    System.out.print(text + "public static void run() {\n" + calls + "}\n}\n");
  }
}
