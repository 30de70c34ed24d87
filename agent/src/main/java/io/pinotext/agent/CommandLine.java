package io.pinotext.agent;

import io.pinotext.segment.override.TierMigration;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** What {@code java -jar pinot-ext-agent.jar} does. It needs nothing else on the class path. */
public final class CommandLine {
  private static final String USAGE =
      String.join(
          "\n",
          "Usage: java -jar pinot-ext-agent.jar COMMAND",
          "  check PINOT_HOME     tell whether each feature can run on that Pinot",
          "  migrate TABLE.json   print the config with each consumingOverride as tierOverwrites",
          "To run the agent, add -javaagent:pinot-ext-agent.jar to Pinot's JAVA_OPTS.");

  private CommandLine() {}

  public static void main(String[] arguments) {
    try {
      System.exit(run(arguments));
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    } catch (CharacterCodingException e) {
      System.err.println(arguments[1] + " is not UTF-8. Save it as UTF-8.");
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
    if (arguments.length == 2 && arguments[0].equals("migrate")) {
      String migrated = TierMigration.migrate(Files.readString(Path.of(arguments[1])));
      System.out.write((migrated + "\n").getBytes(StandardCharsets.UTF_8));
      System.out.flush();
      return 0;
    }
    System.out.println(USAGE);
    return arguments.length == 1 && arguments[0].equals("--help") ? 0 : 2;
  }
}
