package sample;

/** What Kiln cannot do, beside what it can. */
public class Gaps {
  static class Loader extends ClassLoader {
    Object define() { return defineClass("Made", new byte[0], 0, 0); }
  }

  static class Window extends java.awt.Frame {}

  public static native int nativeMethod();

  public static Object loader() { return new Loader().define(); }
  public static Object subclass() { return new Window(); }
  public static Object missingClass() { return new java.awt.Point(); }
  public static Object missingMember() { return "text".describeConstable(); }
  public static boolean hasWindows() {
    try {
      return Class.forName("java.awt.Frame") != null;
    } catch (ClassNotFoundException missing) {
      return false;
    }
  }
  public static String rest() { return "the rest works"; }
}
