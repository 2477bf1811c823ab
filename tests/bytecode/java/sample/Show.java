package sample;

/** Prints what the other classes find. */
public final class Show {
  public interface Attempt {
    Object run() throws Throwable;
  }

  private Show() {}

  public static void line(Object... items) {
    StringBuilder text = new StringBuilder();
    for (Object item : items) text.append(text.length() > 0 ? " " : "").append(item);
    System.out.println(text);
  }

  /** The result, or the class of what is thrown. */
  public static Object outcome(Attempt attempt) {
    try {
      return attempt.run();
    } catch (Throwable thrown) {
      return thrown.getClass().getName();
    }
  }

  public static String message(Attempt attempt) {
    try {
      return "no failure: " + attempt.run();
    } catch (Throwable thrown) {
      return thrown.getMessage();
    }
  }
}
