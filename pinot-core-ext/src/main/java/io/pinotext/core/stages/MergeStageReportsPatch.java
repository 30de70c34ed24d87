package io.pinotext.core.stages;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import java.util.Map;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.common.datatable.StatMap;
import org.jspecify.annotations.Nullable;

/** Keeps every server's report as the statistics of a stage's workers are merged. */
@Patch(
    feature = Feature.SCHEMA_RESOLUTION,
    type = StatMap.class,
    method = "merge",
    parameters = {Enum.class, String.class})
final class MergeStageReportsPatch {
  private MergeStageReportsPatch() {}

  @Advice.OnMethodEnter
  static void enter(
      @Advice.FieldValue("_map") Map<?, ?> statistics,
      @Advice.Argument(0) Object key,
      @Advice.Argument(value = 1, readOnly = false) @Nullable String value) {
    value = StageReports.merge(statistics.get(key), value);
  }
}
