package sample;

import static sample.Show.line;
import static sample.Show.outcome;

import java.io.*;
import java.util.*;

/** Inheritance, among class files and from the JDK's classes. */
public class Classes {
  public interface Named {
    String PREFIX = String.valueOf("the ");

    String name();

    default String title() { return PREFIX + decorated(); }
    default String greet(int times) { return "hi".repeat(times); }
    private String decorated() { return name() + "!"; }
    static Named of(String name) { return () -> name; }
  }

  interface Loud extends Named {
    default String title() { return Named.super.title().toUpperCase(); }
  }

  public abstract static class Shape implements Named, Comparable<Shape>, Cloneable {
    public static int made;
    public int sides;
    private final String name;

    protected Shape(String name) { this(name, 0); }

    protected Shape(String name, int sides) {
      this.name = name;
      this.sides = sides;
      made++;
    }

    public abstract double area();
    protected float scale() { return 1.5f; }
    String secret() { return "shape's"; }
    public String name() { return name; }
    public String describe() { return name + " " + area() + " " + secret() + " " + scale(); }
    public String take(Object any) { return "object"; }
    public String greet(String whom) { return "hi " + whom; }
    public int compareTo(Shape other) { return Double.compare(area(), other.area()); }
    public Shape copy() throws CloneNotSupportedException { return (Shape) clone(); }
  }

  public static class Square extends Shape implements Loud {
    private final int side;
    public long sides = 44;

    public Square(int side) {
      super("square", 4);
      this.side = side;
    }

    public double area() { return side * side; }
    public String secret() { return "square's, not " + super.secret(); }
    public String take(String text) { return "string"; }
    public String take(int number) { return "int"; }
    public String take(long number) { return "long"; }
    public String take(char letter) { return "char"; }
    public Square copy() throws CloneNotSupportedException { return (Square) super.copy(); }
    public boolean equals(Object other) { return other instanceof Square square && equals(square); }
    public boolean equals(Square other) { return side == other.side; }
    public int hashCode() { return side; }
    public String toString() { return "Square" + side; }
  }

  private int hidden = 3;

  class Inner {
    int twice() { return 2 * hidden++; }
  }

  static class Early {
    Early() { line("during construction", value()); }
    int value() { return 0; }
  }

  public static class Squares extends AbstractList<Integer> {
    public Integer get(int index) { return index * index; }
    public int size() { return 4; }
  }

  interface Sized { int size(); }

  static class Counting extends ArrayList<String> implements Sized {
    int added;

    public boolean add(String item) {
      added++;
      return super.add(item + added);
    }
  }

  public static class Shouting extends Writer {
    final StringBuilder text = new StringBuilder();

    public void write(char[] chars, int start, int count) {
      text.append(new String(chars, start, count).toUpperCase());
    }
    public void flush() { text.append('|'); }
    public void close() {}
    public String toString() { return text.toString(); }
  }

  static class Doubling extends FilterInputStream {
    Doubling(InputStream source) { super(source); }
    public int read() throws IOException {
      int next = in.read();
      in = new ByteArrayInputStream(new byte[] {(byte) (2 * next)});
      return super.read();
    }
  }

  static class Countdown implements Iterable<Integer>, Iterator<Integer> {
    int left = 3;

    public Iterator<Integer> iterator() { return this; }
    public boolean hasNext() { return left > 0; }
    public Integer next() { return left--; }
  }

  public static int seed() {
    long now = System.currentTimeMillis();
    return ((int) now + (int) (now >>> 32)) | 1;
  }

  public static class Provider implements Named {
    public String name() { return "provider"; }
  }

  public static Iterable<Integer> countdown() { return new Countdown(); }

  void own() throws Exception {
    Square square = new Square(3);
    Shape shape = square;
    line(shape.describe(), new sample.other.Stranger().describe(), shape.title(), Named.of("x").title());
    line(shape.take("s"), square.take("s"), square.take(1), square.take(1L), square.take('c'),
        square.take((Object) null), square.take((short) 1), square.greet(2), shape.greet("you"));
    line(square.sides, shape.sides, shape.copy() != shape, shape.copy().equals(square),
        shape.equals(null), Shape.made);
    line(new TreeSet<>(List.of(new Square(2), square, new Square(1))),
        new HashSet<>(List.of(square, new Square(3))).size());
    Shape none = null;
    line(outcome(() -> none.area()), outcome(() -> none.sides), outcome(() -> ((Named) none).name()),
        outcome(() -> (Square) (Object) "s"), outcome(() -> clone()), shape instanceof Loud);
    int captured = hidden;
    line(new Inner().twice(), hidden, new Early() { int value() { return captured + hidden; } }.value());
  }

  static void inherited() throws IOException {
    Squares squares = new Squares();
    line(squares, squares.contains(9), squares.equals(List.of(0, 1, 4, 9)), outcome(() -> squares.add(1)));
    Counting counting = new Counting();
    List<String> list = counting;
    list.add("a");
    counting.add("b");
    counting.add(0, "c");
    line(list, counting.added, ((Sized) counting).size());
    Writer writer = new Shouting();
    writer.write("one");
    writer.append('x').write("three", 1, 2);
    writer.flush();
    line(writer, new Doubling(new ByteArrayInputStream(new byte[] {21})).read());
    countdown().forEach(Show::line);
    line(outcome(() -> { new Countdown().remove(); return null; }));
    Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, true) {
      protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) { return size() > 2; }
    };
    for (String key : "a b a c".split(" ")) recent.merge(key, 1, Integer::sum);
    line(recent, new ThreadLocal<String>() { protected String initialValue() { return "first"; } }.get());
  }

  public static void run() throws Exception {
    new Classes().own();
    inherited();
    line(java.security.AccessController.doPrivileged((java.security.PrivilegedAction<String>) () -> "done"));
  }
}
