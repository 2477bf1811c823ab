package sample;

import static sample.Show.line;
import static sample.Show.outcome;

import java.io.Serializable;
import java.util.*;
import java.util.function.*;

/** Enums, records, lambdas and patterns. */
public class Modern {
  public enum Operation implements IntBinaryOperator {
    PLUS("+") { public int applyAsInt(int a, int b) { return a + b; } },
    TIMES("*") { public int applyAsInt(int a, int b) { return a * b; } };

    public final String sign;

    Operation(String sign) { this.sign = sign; }
  }

  sealed interface Node permits Leaf, Pair, Colour {}
  enum Colour implements Node { RED, GREEN }
  public record Leaf(int number, float weight, char mark, boolean live, long big) implements Node {}
  record Pair(Node left, Node right) implements Node {
    Pair {
      Objects.requireNonNull(left);
    }
  }
  record Empty() {}

  static String match(Object any) {
    return switch (any) {
      case null -> "null";
      case Pair(Leaf leaf, Colour colour) when leaf.live() -> "live " + colour;
      case Pair(var left, var right) -> "pair of " + match(left);
      case Colour.RED -> "red";
      case Integer i when i > 9 -> "large";
      case int[] ints -> "ints";
      case CharSequence text -> "text";
      default -> "other";
    };
  }

  static String labels(Integer number, String text, Colour colour) {
    return switch (number) { case 1, 2 -> "low"; case Integer n when n < 0 -> "minus"; default -> "high"; }
        + switch (text) { case "a" -> "A"; case String s when s.isEmpty() -> "-"; default -> "?"; }
        + switch (colour) { case RED -> "r"; case Colour c -> c.name(); };
  }

  interface Source<T> { T get(); }
  interface Text { String get(); }
  interface Both extends Source<String>, Text {}
  interface Marker {}

  private final String label = "own";

  private String decorate(long number) { return label + number; }

  void lambdas() {
    long wide = 1L << 55;
    float narrow = 0.1f;
    Supplier<String> capturing = () -> label + wide + narrow;
    Function<Integer, String> widening = this::decorate;
    IntFunction<Object> boxing = Objects::toString;
    ToLongFunction<String> unbound = String::length;
    Function<String, StringBuilder> constructor = StringBuilder::new;
    IntFunction<int[]> array = int[]::new;
    Consumer<Long> dropping = this::decorate;
    Both both = () -> "both";
    Runnable marked = (Runnable & Marker & Serializable) () -> {};
    dropping.accept(1L);
    line(capturing.get(), widening.andThen(String::length).apply(12), boxing.apply(3),
        unbound.applyAsLong("four"), constructor.apply("b").reverse(), array.apply(2).length,
        ((Source<String>) both).get(), ((Text) both).get(), marked instanceof Marker,
        outcome(() -> widening.apply(null)));
    List<String> words = new ArrayList<>(List.of("ccc", "a", "bb"));
    words.sort((a, b) -> b.length() - a.length());
    words.removeIf(word -> word.startsWith("b"));
    line(words, words.stream().map(String::toUpperCase).toList());
  }

  public static void run() {
    for (Operation operation : Operation.values()) {
      line(operation, operation.sign, operation.ordinal(), operation.applyAsInt(3, 4),
          operation.compareTo(Operation.PLUS), operation.getDeclaringClass().getSimpleName(),
          switch (operation) { case PLUS -> "p"; case TIMES -> "t"; });
    }
    line(Operation.valueOf("TIMES"), outcome(() -> Operation.valueOf("x")), Colour.class.isEnum(),
        EnumSet.allOf(Operation.class), new EnumMap<>(Map.of(Colour.GREEN, 1)));
    Leaf leaf = new Leaf(1, Float.NaN, 'm', true, -5);
    line(leaf, leaf.hashCode(), leaf.equals(new Leaf(1, Float.NaN, 'm', true, -5)), leaf.equals("leaf"),
        new Pair(leaf, null), new Empty(), leaf instanceof Record, outcome(() -> new Pair(null, leaf)));
    for (Object any : new Object[] {null, new Pair(leaf, Colour.GREEN), new Pair(Colour.RED, leaf),
        Colour.GREEN, 10, 1, new int[0], "s"}) {
      line(match(any));
    }
    line(labels(2, "a", Colour.RED), labels(-1, "", Colour.GREEN), labels(5, "z", Colour.RED));
    new Modern().lambdas();
    assert false : "assertions are off";
  }
}
