package io.pinotext.mc2pinot.failure;

import org.jspecify.annotations.Nullable;

/** A failure that the user can act on: one sentence that names the cause, and a remedy. */
public final class BackfillException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Whose fault it is. Each has its own exit code. */
  public enum Category {
    /** A flag, variable, template, schema, table config or the heap size must change. */
    SETTINGS(2),
    /** The input holds something that cannot be loaded. */
    DATA(3),
    /** MaxCompute, a store or Pinot failed. Running again may succeed. */
    SERVICE(4);

    private final int exitCode;

    Category(int exitCode) {
      this.exitCode = exitCode;
    }

    public int exitCode() {
      return exitCode;
    }
  }

  private final Category category;
  private final String remedy;

  public BackfillException(
      Category category, String problem, String remedy, @Nullable Throwable cause) {
    super(problem, cause);
    this.category = category;
    this.remedy = remedy;
  }

  public static BackfillException settings(String problem, String remedy) {
    return new BackfillException(Category.SETTINGS, problem, remedy, null);
  }

  public static BackfillException data(String problem, String remedy) {
    return new BackfillException(Category.DATA, problem, remedy, null);
  }

  public static BackfillException service(
      String problem, String remedy, @Nullable Throwable cause) {
    return new BackfillException(Category.SERVICE, problem, remedy, cause);
  }

  public Category category() {
    return category;
  }

  public String remedy() {
    return remedy;
  }
}
