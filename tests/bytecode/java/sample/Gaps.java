package sample;

/** What Kiln cannot do, beside what it can. */
public class Gaps {
  static class Loader extends ClassLoader {}

  public static native int nativeMethod();

  public static Object loader() { return new Loader(); }
  public static Object missingClass() { return new java.awt.Point(); }
  public static Object missingMember() { return "text".describeConstable(); }
  public static String rest() { return "the rest works"; }
}
