/** A class of the default package. */
public class Packageless {
  public static final String NAME = "none";

  public int size() { return 3; }
}
