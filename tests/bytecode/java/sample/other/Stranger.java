package sample.other;

/** Its method has the name of one that only its superclass's package sees. */
public class Stranger extends sample.Classes.Shape {
  public Stranger() {
    super("stranger");
  }

  String secret() {
    return "not an override";
  }

  @Override
  public double area() {
    return scale();
  }
}
