package io.pinotext.core.override;

import io.pinotext.spi.patch.Feature;
import io.pinotext.spi.patch.Patch;
import net.bytebuddy.asm.Advice;
import org.apache.pinot.common.request.context.predicate.BaseInPredicate;
import org.apache.pinot.core.operator.filter.predicate.PredicateUtils;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.spi.data.FieldSpec;

/** Keeps {@code IN} working on a raw JSON column that an override gives a dictionary. */
@Patch(
    feature = Feature.CONSUMING_OVERRIDE,
    type = PredicateUtils.class,
    method = "getDictIdSet",
    parameters = {
      BaseInPredicate.class,
      Dictionary.class,
      FieldSpec.DataType.class,
      QueryContext.class
    })
final class JsonInFilterPatch {
  private JsonInFilterPatch() {}

  @Advice.OnMethodEnter
  static void enter(
      @Advice.Argument(1) Dictionary dictionary,
      @Advice.Argument(value = 2, readOnly = false) FieldSpec.DataType type) {
    type = JsonInFilter.lookUpAs(dictionary, type);
  }
}
