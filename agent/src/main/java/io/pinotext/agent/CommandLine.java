package io.pinotext.agent;

import java.io.IOException;
import java.nio.file.Path;

/** What {@code java -jar pinot-ext-agent.jar} does. It needs nothing else on the class path. */
public final class CommandLine {
  private static final String USAGE =
      String.join(
          "\n",
          "Usage: java -jar pinot-ext-agent.jar COMMAND",
          "  check PINOT_HOME     tell whether each feature can run on that Pinot",
          "To run the agent, add -javaagent:pinot-ext-agent.jar to Pinot's JAVA_OPTS.");

  private CommandLine() {}

  public static void main(String[] arguments) {
    try {
      System.exit(run(arguments));
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    } catch (IOException e) {
      System.err.println("Cannot read " + arguments[1] + ": " + e);
      System.exit(2);
    }
  }

  private static int run(String[] arguments) throws IOException {
    if (arguments.length == 2 && arguments[0].equals("check")) {
      return InstallCheck.run(Path.of(arguments[1]), System.out) ? 0 : 1;
    }
    System.out.println(USAGE);
    return arguments.length == 1 && arguments[0].equals("--help") ? 0 : 2;
  }
}
