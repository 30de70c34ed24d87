package io.pinotext.core.stages;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import java.util.Map;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.common.datatable.StatMap;

/** Takes the reports out of a stage's statistics before the response shows them. */
@Patch(feature = Feature.SCHEMA_RESOLUTION, type = StatMap.class, method = "asJson")
final class TakeStageReportsPatch {
  private TakeStageReportsPatch() {}

  @Advice.OnMethodEnter
  static void enter(@Advice.FieldValue("_map") Map<Object, Object> statistics) {
    StageReports.takeFrom(statistics);
  }
}
