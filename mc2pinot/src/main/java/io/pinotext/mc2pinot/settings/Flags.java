package io.pinotext.mc2pinot.settings;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. Values stay text here, so that flags and variables are checked alike. */
public final class Flags {
  private static final String SEE_HELP = "Run with --help for the flags.";

  static {
    // Otherwise picocli initializes the Groovy that Pinot brings, which takes half a second.
    System.setProperty("picocli.disable.closures", "true");
  }

  private Flags() {}

  /** The values given, or nothing when the arguments asked for help, which is then printed. */
  public static Optional<Map<Setting, String>> parse(String[] arguments, PrintStream out) {
    CommandLine commandLine = new CommandLine(command()).setExpandAtFiles(false);
    ParseResult result;
    try {
      result = commandLine.parseArgs(arguments);
    } catch (UnmatchedArgumentException e) {
      List<String> near = e.getSuggestions();
      // What follows a mistyped flag may be a secret.
      String argument = e.getUnmatched().get(0);
      throw BackfillException.settings(
          argument.startsWith("-")
              ? "There is no flag " + argument.split("=", 2)[0] + "."
              : "An argument follows no flag.",
          near.isEmpty() ? SEE_HELP : "Did you mean " + String.join(" or ", near) + "?");
    } catch (ParameterException e) {
      throw BackfillException.settings(e.getMessage() + ".", SEE_HELP);
    }
    if (result.isUsageHelpRequested()) {
      commandLine.usage(out, Ansi.OFF);
      return Optional.empty();
    }
    if (result.isVersionHelpRequested()) {
      out.println("mc2pinot " + Flags.class.getPackage().getImplementationVersion());
      return Optional.empty();
    }
    Map<Setting, String> values = new EnumMap<>(Setting.class);
    for (Setting setting : Setting.values()) {
      if (setting.flag != null && result.hasMatchedOption(setting.flag)) {
        values.put(setting, String.join(",", result.matchedOption(setting.flag).stringValues()));
      }
    }
    return Optional.of(values);
  }

  private static CommandSpec command() {
    CommandSpec command = CommandSpec.create().name("mc2pinot");
    List<String> footer = new ArrayList<>();
    footer.add("%nCredentials are JSON, and come from variables only:");
    for (Setting setting : Setting.values()) {
      if (setting.flag == null) {
        footer.add("  " + setting.variable() + "  " + setting.description);
      } else {
        command.addOption(option(setting.flag, setting));
      }
    }
    footer.add("%nExit codes: 0 done, 1 a bug, 2 bad settings, 3 bad data, 4 a service failed.");
    command.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Print this.").build());
    command.addOption(
        OptionSpec.builder("--version")
            .versionHelp(true)
            .description("Print the version.")
            .build());
    command
        .usageMessage()
        .width(100)
        .longOptionsMaxWidth(30)
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .description(
            "Backfills a Pinot table from MaxCompute or from files, all or nothing.",
            "A flag beats its variable.%n")
        .footer(footer.toArray(String[]::new));
    return command;
  }

  private static OptionSpec option(String flag, Setting setting) {
    OptionSpec.Builder option =
        OptionSpec.builder(flag)
            .paramLabel(setting.kind.label)
            .type(String.class)
            .description(
                setting.description,
                setting.defaultValue == null
                    ? setting.variable()
                    : setting.variable() + ", by default " + setting.defaultValue);
    if (setting.kind == Setting.Kind.SWITCH) {
      option.arity("0..1").fallbackValue("true");
    } else if (setting.kind == Setting.Kind.NAMES) {
      option.type(String[].class);
    }
    return option.build();
  }
}
