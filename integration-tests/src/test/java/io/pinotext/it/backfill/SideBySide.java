package io.pinotext.it.backfill;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/**
 * Runs the cases of a test class at the same time, each in a scene of its own. They mostly wait for
 * the cluster, and TestNG can run methods in parallel only for a whole suite.
 */
public abstract class SideBySide {
  /** A test that takes a {@link Scene}. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.METHOD)
  @interface Case {}

  @DataProvider(parallel = true)
  Object[] cases() {
    return Arrays.stream(getClass().getDeclaredMethods())
        .filter(method -> method.isAnnotationPresent(Case.class))
        .map(Method::getName)
        .sorted()
        .toArray();
  }

  @Test(dataProvider = "cases")
  public void holds(String name) throws Throwable {
    try (Scene scene = new Scene()) {
      getClass().getDeclaredMethod(name, Scene.class).invoke(this, scene);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
