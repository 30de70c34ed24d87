package io.pinotext.spi.widening;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.testng.annotations.Test;

public class ResolutionReportTest {
  @Test
  public void reportsOfServersAddUpAndLeaveTheTraceAsItWas() {
    String awkwardName = "a\"\npinot-ext-resolution-v1 {";
    ResolutionReport first = new ResolutionReport();
    first.resolvedColumns().add(awkwardName);
    first.addReloadable("t_OFFLINE", "one");
    ResolutionReport second = new ResolutionReport();
    second.refusedColumns().add("b");
    second.addReloadable("t_OFFLINE", "two");

    ResolutionReport both = new ResolutionReport();
    assertThat(both.takeFrom(first.appendTo("[{\"0\":[]}]"))).isEqualTo("[{\"0\":[]}]");
    assertThat(both.takeFrom(second.appendTo(null))).isNull();
    assertThat(both.takeFrom("[]")).isEqualTo("[]");
    assertThat(both.resolvedColumns()).containsExactly(awkwardName);
    assertThat(both.refusedColumns()).containsExactly("b");
    assertThat(both.reloadableSegments()).isEqualTo(Map.of("t_OFFLINE", Set.of("one", "two")));
  }
}
