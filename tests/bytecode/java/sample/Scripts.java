package sample;

import static sample.Show.line;

import java.io.Reader;
import java.lang.reflect.Proxy;
import java.text.*;
import java.util.Date;
import javax.script.*;

/** Parts of the JDK that only libraries implement. */
public final class Scripts {
  /** A script is the name of a variable. */
  static final class Engine extends AbstractScriptEngine {
    @Override public Object eval(String script, ScriptContext given) throws ScriptException {
      if (given.getAttributesScope(script) < 0) throw new ScriptException("unknown", "script", 1);
      return given.getAttribute(script);
    }
    @Override public Object eval(Reader script, ScriptContext given) { return context.getScopes(); }
    @Override public Bindings createBindings() { return new SimpleBindings(); }
    @Override public ScriptEngineFactory getFactory() { return null; }
  }

  static final class Millis extends DateFormat {
    @Override public StringBuffer format(Date date, StringBuffer out, FieldPosition position) {
      return out.append(date.getTime());
    }
    @Override public Date parse(String text, ParsePosition position) {
      position.setIndex(text.length());
      return new Date(text.length());
    }
  }

  public static void run() throws Exception {
    ScriptEngineManager manager = new ScriptEngineManager();
    manager.put("global", 1);
    manager.registerEngineName("names", (ScriptEngineFactory) Proxy.newProxyInstance(
        Scripts.class.getClassLoader(), new Class<?>[] {ScriptEngineFactory.class}, (self, method, given) -> new Engine()));
    ScriptEngine engine = manager.getEngineByName("names");
    engine.put("own", 2);
    Bindings other = engine.createBindings();
    other.put("own", 3);
    line(manager.getEngineByName("none"), engine.eval("global"), engine.eval("own"), engine.eval("own", other),
         engine.eval(Reader.nullReader()), Show.message(() -> engine.eval("missing")));

    DateFormat format = new Millis();
    line(format.format(new Date(5)), format.format(6), format.parse("abc").getTime(), Show.message(() -> format.parse("")));
  }
}
