package io.pinotext.mc2pinot.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.testng.annotations.Test;

public class ConsoleTest {
  @Test
  public void aStepShowsItsRateAndTheTimeLeft() {
    Step step = new Step("build", "row");
    assertThat(step.status(Duration.ofSeconds(75))).isEqualTo("1 min 15 s so far");
    step.advanced(2_000_000, 0.25);
    assertThat(step.status(Duration.ofSeconds(10)))
        .isEqualTo("25%, 2,000,000 rows, 200,000/s, 30.0 s left");
    assertThat(step.bar()).startsWith("build [##--------] 25%");
  }

  @Test
  public void aLogFileGetsPlainLinesAndTheReportGetsTheWarnings() {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    Report report = new Report();
    try (Console console = new Console(new PrintStream(log, true, UTF_8), false, report)) {
      console.begin("build", "row");
      console.warn("Mind the gap.");
    }
    assertThat(log.toString(UTF_8)).matches("\\d{4}-\\S+Z Warning: Mind the gap.\\R");
    assertThat(report.json(0, List.of())).contains("Mind the gap.", "\"build\"");
  }
}
