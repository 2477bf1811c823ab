package sample;

import static sample.Show.line;
import static sample.Show.outcome;

import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** What libraries that map objects ask of reflection. */
public final class Reflective {
  public static int level = 1;
  public static String motto;

  @FunctionalInterface
  public interface Scorer {
    int score(String text, long bonus);

    default int twice(String text) { return 2 * score(text, 0); }
  }

  public static int scoreWith(Scorer scorer) { return scorer.score("tea", 4) + scorer.twice("a"); }

  enum Mood { CALM, LOUD }

  @Retention(RetentionPolicy.RUNTIME)
  @Inherited
  @interface Label {
    String value() default "none\0é";
    int[] sizes() default {1, 2};
    Mood mood() default Mood.CALM;
    Class<?> kind() default void.class;
    float weight() default 0.1f;
    Tag tag() default @Tag('t');
  }

  @Retention(RetentionPolicy.RUNTIME)
  @Repeatable(Tags.class)
  @interface Tag { char value(); }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Tags { Tag[] value(); }

  static class OnlyInSignature {}

  @Label(value = "base", mood = Mood.LOUD, kind = String[].class)
  abstract static class Base<K extends Comparable<K>, V> {
    private final long id;
    protected Map<K, ? extends List<V>[]> index;
    private static String note = "first";

    Base(long id) { this.id = id; }

    String kind() { return "base"; }
    private <T extends Exception & Runnable> V pick(@Tag('p') List<? super T> from, int at) throws T { return null; }
  }

  @Tag('a')
  @Tag('b')
  static final class Item extends Base<String, OnlyInSignature> implements Comparable<Item> {
    @Label private short size;
    private String title;

    private Item(int id) { super(id); }

    @Override String kind() { return "item"; }
    @Override public int compareTo(Item other) { return 0; }
    public String getTitle() { return title; }
    public void setTitle(String title) { this.title = title; }
    public boolean isURLSafe() { return true; }
  }

  record Pair<T>(@Tag('f') T first, int second) {}

  interface Greeter {
    String greet(String name);
    int greet(int times) throws java.io.IOException;
    void fail();
  }

  static List<String> sorted(Object[] items) { return Arrays.stream(items).map(String::valueOf).sorted().toList(); }

  static void members() throws Exception {
    line(sorted(Base.class.getDeclaredFields()), sorted(Item.class.getDeclaredMethods()));
    Constructor<Item> make = Item.class.getDeclaredConstructor(int.class);
    make.setAccessible(true);
    Item item = make.newInstance((short) 7);
    Field id = Base.class.getDeclaredField("id"), size = Item.class.getDeclaredField("size");
    Field note = Base.class.getDeclaredField("note");
    AccessibleObject.setAccessible(new Field[] {id, size, note}, true);
    line(id.get(item), size.getInt(item), note.get(null));
    id.setInt(item, 9);
    size.set(item, (byte) 3);
    note.set(null, "second");
    line(id.get(item), id.get(item).getClass(), item.size, Base.note);
    line(outcome(() -> { size.set(item, 1L); return 0; }), outcome(() -> id.get("text")),
         outcome(() -> Base.class.getDeclaredConstructor(long.class).newInstance(1)));
    line(Base.class.getDeclaredMethod("kind").invoke(item));
    for (PropertyDescriptor each : Introspector.getBeanInfo(Item.class, Object.class).getPropertyDescriptors()) {
      line(each.getName(), each.getPropertyType(), each.getWriteMethod() != null);
    }
  }

  static void generics() throws Exception {
    line(Item.class.getGenericSuperclass(), Arrays.toString(Item.class.getGenericInterfaces()));
    TypeVariable<?> key = Base.class.getTypeParameters()[0];
    ParameterizedType index = (ParameterizedType) Base.class.getDeclaredField("index").getGenericType();
    line(key, key.getBounds()[0], index, index.getActualTypeArguments()[0].equals(key));
    Method pick = Base.class.getDeclaredMethod("pick", List.class, int.class);
    line(Arrays.toString(pick.getGenericParameterTypes()), pick.getGenericReturnType(),
         pick.getGenericExceptionTypes()[0], Arrays.toString(pick.getTypeParameters()[0].getBounds()),
         Arrays.toString(pick.getParameters()), Arrays.deepToString(pick.getParameterAnnotations()));
    line(Arrays.toString(Map.class.getTypeParameters()), ArrayList.class.getGenericSuperclass());
    Class<?> anonymous = new ArrayList<int[]>() {}.getClass();
    line(anonymous.getGenericSuperclass().getTypeName(), anonymous.getEnclosingMethod().getName(),
         anonymous.getDeclaringClass(), Item.class.getEnclosingClass(), Item.class.isMemberClass());
    for (RecordComponent each : Pair.class.getRecordComponents()) {
      line(each, each.getGenericType(), each.getAnnotation(Tag.class), each.getAccessor().invoke(new Pair<>("a", 2)));
    }
  }

  static void annotations() throws Exception {
    Label label = Item.class.getAnnotation(Label.class);
    Label plain = Item.class.getDeclaredField("size").getAnnotation(Label.class);
    line(label.value(), label.mood(), label.kind(), label.weight(), label.tag(), Arrays.toString(label.sizes()));
    line(plain.value().length(), plain.kind(), plain.equals(label), label.equals(Base.class.getAnnotations()[0]),
         label.annotationType(), label.tag().hashCode(), Label.class.isAnnotation());
    line(Item.class.getDeclaredAnnotation(Label.class), Arrays.toString(Item.class.getAnnotationsByType(Tag.class)),
         Item.class.isAnnotationPresent(Tags.class), Label.class.getMethod("mood").getDefaultValue());
  }

  static void proxies() {
    InvocationHandler handler = (self, method, arguments) -> {
      if (method.getName().equals("fail")) throw new Exception("undeclared");
      return method.getReturnType() == int.class ? (Object) 5 : method.getName() + Arrays.toString(arguments);
    };
    Greeter greeter = (Greeter) Proxy.newProxyInstance(
        Greeter.class.getClassLoader(), new Class<?>[] {Greeter.class, Comparable.class}, handler);
    line(greeter.greet("you"), outcome(() -> greeter.greet(2)), greeter, greeter.hashCode(),
         outcome(() -> { greeter.fail(); return 0; }), greeter instanceof Comparable,
         Proxy.isProxyClass(greeter.getClass()), Proxy.getInvocationHandler(greeter) == handler);
  }

  public static void run() throws Exception {
    members();
    generics();
    annotations();
    proxies();
  }
}
