package io.pinotext.mc2pinot;

import io.pinotext.mc2pinot.build.WarmUp;
import io.pinotext.mc2pinot.run.Invocation;
import io.pinotext.mc2pinot.run.Runner;
import io.pinotext.mc2pinot.schedule.LocalScheduler;
import java.io.PrintStream;
import java.util.Map;

/** The mc2pinot command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(launch(arguments, LocalScheduler::new));
  }

  /**
   * Runs as the process's one job, with its variables, streams and signals.
   *
   * @return the exit code
   */
  public static int launch(String[] arguments, Runner runner) {
    WarmUp.start();
    boolean terminal = System.console() != null && !"dumb".equals(System.getenv("TERM"));
    Invocation invocation = new Invocation(runner, System.out, System.err, terminal);
    Runtime.getRuntime().addShutdownHook(new Thread(invocation::stop, "mc2pinot-shutdown"));
    return invocation.run(arguments, System.getenv());
  }

  /**
   * Runs on this machine inside another program.
   *
   * @return the exit code
   */
  public static int run(
      String[] arguments, Map<String, String> environment, PrintStream out, PrintStream err) {
    return new Invocation(LocalScheduler::new, out, err, false).run(arguments, environment);
  }
}
