package io.pinotext.mc2pinot.spark;

import io.pinotext.mc2pinot.Main;

/** The mc2pinot command as {@code spark-submit} runs it. */
public final class SparkMain {
  private SparkMain() {}

  public static void main(String[] arguments) {
    int exitCode;
    try (SparkRunner runner = new SparkRunner()) {
      exitCode = Main.launch(arguments, runner);
    }
    // YARN takes any call of exit from a driver in its cluster for a failure.
    if (exitCode != 0) {
      System.exit(exitCode);
    }
  }
}
