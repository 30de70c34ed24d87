package io.pinotext.segment.override;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.TextIndexConfig;
import org.apache.pinot.segment.spi.index.reader.H3IndexResolution;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.config.table.IndexingConfig;
import org.apache.pinot.spi.config.table.SegmentPartitionConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;

/**
 * Refuses a column's consuming shape if it would fail a commit, reach the committed segment, change
 * a query's answer or do nothing. It judges resolved shapes, whichever way they were spelled.
 */
final class ColumnRules {
  private static final String REMOVE = "remove the override from this column";

  /**
   * Settings of a text index that affect neither its matches nor, unless it is reused, the disk.
   */
  private static final Set<String> TEXT_TUNING =
      Set.of(
          "luceneMaxBufferSizeMB",
          "luceneNRTCachingDirectoryMaxBufferSizeMB",
          "luceneUseCompoundFile",
          "useLogByteSizeMergePolicy");

  private final TableConfig tableConfig;
  private final ColumnShape persisted;
  private final ColumnShape consuming;

  private ColumnRules(TableConfig tableConfig, ColumnShape persisted, ColumnShape consuming) {
    this.tableConfig = tableConfig;
    this.persisted = persisted;
    this.consuming = consuming;
  }

  static void check(TableConfig tableConfig, ColumnShape persisted, ColumnShape consuming) {
    ColumnRules rules = new ColumnRules(tableConfig, persisted, consuming);
    rules.checkKindOfColumn();
    rules.checkDictionaryIsKept();
    if (consuming.hasDictionary() && !persisted.hasDictionary()) {
      rules.checkDictionaryCanBeAdded();
    }
    rules.checkRequiredIndex(StandardIndexes.json(), "JSON_MATCH", Set.of());
    rules.checkRequiredIndex(StandardIndexes.vector(), "VECTOR_SIMILARITY", Set.of());
    rules.checkTextIndex();
    rules.checkH3Index();
  }

  private void checkKindOfColumn() {
    IndexingConfig indexing = tableConfig.getIndexingConfig();
    List<String> sorted = indexing.getSortedColumn();
    if (sorted != null && sorted.contains(persisted.name())) {
      throw persisted.refusal(
          "it is a sorted column, whose consuming indexes order the committed rows", REMOVE);
    }
    SegmentPartitionConfig partitioning = indexing.getSegmentPartitionConfig();
    if (partitioning != null
        && partitioning.getColumnPartitionMap().containsKey(persisted.name())) {
      throw persisted.refusal("it is a partition column", REMOVE);
    }
    FieldSpec field = persisted.field();
    if (field.getDataType() == FieldSpec.DataType.MAP
        || field.getFieldType() == FieldSpec.FieldType.COMPLEX) {
      throw persisted.refusal("it is a MAP or other complex column, which is always raw", REMOVE);
    }
    if (usesClp(persisted) || usesClp(consuming)) {
      throw persisted.refusal(
          "a CLP codec commits from statistics that only a raw consuming column keeps",
          REMOVE + ", or use another compressionCodec");
    }
  }

  private static boolean usesClp(ColumnShape shape) {
    FieldConfig.CompressionCodec codec =
        shape.config(StandardIndexes.forward()).getCompressionCodec();
    return codec != null && codec.name().startsWith("CLP");
  }

  private void checkDictionaryIsKept() {
    if (persisted.hasDictionary() && !consuming.hasDictionary()) {
      throw persisted.refusal(
          "it takes away the dictionary that the commit is built from",
          "keep the dictionary while consuming");
    }
    if (persisted.declaresDictionary()
        && !consuming.declaresDictionary()
        && persisted.sameIndex(StandardIndexes.inverted(), consuming)) {
      throw persisted.refusal(
          "RAW would do nothing, since Pinot keeps this column's dictionary while consuming",
          "remove encodingType RAW");
    }
  }

  private void checkDictionaryCanBeAdded() {
    TextIndexConfig text = persisted.config(StandardIndexes.text());
    if (text.isReuseMutableIndex() && text.getRawValueForTextIndex() != null) {
      throw persisted.refusal(
          "the text index makes the column store a placeholder, so a dictionary has no values to hold",
          REMOVE);
    }
    FieldSpec field = persisted.field();
    if (field.getDataType() == FieldSpec.DataType.BIG_DECIMAL) {
      // Ingestion strips trailing zeros from every value but the default.
      BigDecimal missing = (BigDecimal) field.getDefaultNullValue();
      if (field.isAllowTrailingZeros() || !missing.equals(missing.stripTrailingZeros())) {
        throw persisted.refusal(
            "the column can hold one number at two scales, like 1.5 and 1.50, and a filter through a dictionary would find only one",
            REMOVE
                + ", or turn allowTrailingZeros off and give defaultNullValue no trailing zeros");
      }
    }
  }

  /** A filter that has no way but through its index must find the same one in every segment. */
  private void checkRequiredIndex(IndexType<?, ?, ?> type, String filter, Set<String> mayDiffer) {
    String index = "the " + type.getPrettyName() + " index";
    String fix = "set " + index + " on the column itself, and leave it as it is while consuming";
    if (consuming.has(type) && !persisted.has(type)) {
      throw persisted.refusal(
          "it adds " + index + ", so " + filter + " would fail once a segment is committed", fix);
    }
    if (persisted.has(type) && !consuming.has(type)) {
      throw persisted.refusal(
          "it removes " + index + ", so " + filter + " would fail on consuming segments", fix);
    }
    Map<String, Object> before = persisted.settings(type);
    Map<String, Object> after = consuming.settings(type);
    before.keySet().removeAll(mayDiffer);
    after.keySet().removeAll(mayDiffer);
    if (!before.equals(after)) {
      throw persisted.refusal(
          "it changes "
              + index
              + ", so "
              + filter
              + " could fail or match other rows until the commit",
          fix);
    }
  }

  private void checkTextIndex() {
    if (persisted.config(StandardIndexes.text()).isReuseMutableIndex()
        && !persisted.sameIndex(StandardIndexes.text(), consuming)) {
      throw persisted.refusal(
          "reuseMutableIndex copies the consuming text index to disk, so a change to it would be committed",
          "leave the text index as it is while consuming");
    }
    checkRequiredIndex(StandardIndexes.text(), "TEXT_MATCH", TEXT_TUNING);
    // Lucene refuses such a buffer only when the segment is created, which would stop consumption.
    if (!persisted.sameIndex(StandardIndexes.text(), consuming)
        && consuming.config(StandardIndexes.text()).getLuceneMaxBufferSizeMB() <= 0) {
      throw persisted.refusal(
          "luceneMaxBufferSizeMB of the text index is not positive", "use 1 or more");
    }
  }

  private void checkH3Index() {
    if (!consuming.has(StandardIndexes.h3())
        || persisted.sameIndex(StandardIndexes.h3(), consuming)) {
      return;
    }
    FieldSpec field = persisted.field();
    if (!field.isSingleValueField() || field.getDataType() != FieldSpec.DataType.BYTES) {
      throw persisted.refusal("an h3 index needs a single-value BYTES column", "remove 'h3'");
    }
    H3IndexResolution resolution = consuming.config(StandardIndexes.h3()).getResolution();
    if (resolution == null || resolution.size() == 0) {
      throw persisted.refusal(
          "the h3 index has no resolution", "add one, like \"resolution\": [5]");
    }
  }
}
