package io.pinotext.standins;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Stands in for a Spark cluster with real Spark on loopback. Under the master {@code
 * local-cluster[executors,cores,megabytes]} each executor is a JVM of its own.
 *
 * <p>It runs the jars that the build of mc2pinot-spark gathers or, given {@code -Dspark.home},
 * those of an unpacked Spark.
 */
public final class LocalSpark {
  private LocalSpark() {}

  /**
   * The process that {@code spark-submit OPTIONS mc2pinot-spark.jar} would start. The caller adds
   * mc2pinot's own flags and variables.
   *
   * @param scratch a new folder, for all that Spark writes
   */
  public static ProcessBuilder submit(Path checkout, Path scratch, List<String> options)
      throws IOException {
    Path target = checkout.toAbsolutePath().resolve("mc2pinot-spark/target");
    Path spark = Path.of(System.getProperty("spark.home", target.resolve("spark-home").toString()));
    Path home = Files.createDirectories(scratch.toAbsolutePath());
    Path jars = Files.createSymbolicLink(home.resolve("jars"), spark.resolve("jars"));
    Path java = Path.of(System.getProperty("java.home"));

    // Spark's scripts are not published to Maven. All they do is ask its launcher for the command.
    List<String> ask =
        new ArrayList<>(
            List.of(
                java.resolve("bin/java").toString(),
                "-cp",
                jars + "/*",
                "org.apache.spark.launcher.Main",
                "org.apache.spark.deploy.SparkSubmit",
                "--conf",
                "spark.ui.enabled=false"));
    ask.addAll(options);
    ask.add(target.resolve("mc2pinot-spark.jar").toString());
    ProcessBuilder process = new ProcessBuilder(ask).redirectErrorStream(true);
    process.environment().clear();
    process
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                java.toString(),
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.12",
                "SPARK_LOCAL_DIRS",
                Files.createDirectory(home.resolve("local")).toString(),
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME",
                "127.0.0.1"));
    String answer = new String(process.start().getInputStream().readAllBytes(), UTF_8);
    if (!answer.contains("\0")) {
      throw new IOException("Spark's launcher in " + spark + " failed: " + answer);
    }
    return process.command(
        new ArrayList<>(
            Arrays.stream(answer.split("\0\n?")).filter(word -> !word.isEmpty()).toList()));
  }
}
