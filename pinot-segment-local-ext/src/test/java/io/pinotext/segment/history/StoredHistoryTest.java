package io.pinotext.segment.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.spi.widening.TypeChange;
import java.util.List;
import java.util.Map;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.zookeeper.data.Stat;
import org.testng.annotations.Test;

public class StoredHistoryTest {
  private static final FieldSpec DECLARED = new DimensionFieldSpec("c", DataType.DOUBLE, false);

  private static Stat schemaNode(long createdBy, int version) {
    Stat stat = new Stat();
    stat.setCzxid(createdBy);
    stat.setVersion(version);
    return stat;
  }

  private static Schema schema(FieldSpec... columns) {
    Schema schema = new Schema();
    List.of(columns).forEach(schema::addField);
    return schema;
  }

  private static ZNRecord inFormatOne() {
    ZNRecord record = new ZNRecord("t");
    record.setSimpleFields(
        Map.of("format", "1", "schemaCreatedBy", "7", "completeUntilVersion", "3"));
    record.setListField("c", List.of("absent", "INT", "FLOAT[]"));
    return record;
  }

  @Test
  public void formatOneOpens() {
    ColumnHistory history = StoredHistory.parse(inFormatOne(), schemaNode(7, 3));
    assertThat(history.isComplete()).isTrue();
    assertThat(history.wasAdded("c")).isTrue();
    assertThat(history.changesTo(DECLARED))
        .map(TypeChange::toString)
        .containsExactly("INT to DOUBLE[]", "FLOAT[] to DOUBLE[]");
  }

  @Test
  public void eachRecordedChangeAddsToTheLast() {
    List<Schema> versions =
        List.of(
            schema(),
            schema(new DimensionFieldSpec("c", DataType.INT, true)),
            schema(new DimensionFieldSpec("c", DataType.FLOAT, false)),
            schema(DECLARED));
    ZNRecord stored = null;
    for (int version = 0; version < 3; version++) {
      Stat node = schemaNode(7, version);
      ColumnHistory history =
          StoredHistory.parse(stored, node).after(versions.get(version), versions.get(version + 1));
      stored = StoredHistory.toRecord("t", history, node);
    }
    assertThat(stored).isEqualTo(inFormatOne());
  }

  @Test
  public void aWriteThatNobodyRecordedLeavesAGapForGood() {
    ColumnHistory history = StoredHistory.parse(inFormatOne(), schemaNode(7, 4));
    assertThat(history.isComplete()).isFalse();
    ZNRecord next = StoredHistory.toRecord("t", history, schemaNode(7, 4));
    assertThat(StoredHistory.parse(next, schemaNode(7, 5)).isComplete()).isFalse();
    assertThat(StoredHistory.parse(next, schemaNode(7, 5)).changesTo(DECLARED)).hasSize(2);
    assertThat(StoredHistory.parse(null, schemaNode(7, 1)).isComplete()).isFalse();
  }

  @Test
  public void aNewSchemaOfTheSameNameStartsAfresh() {
    assertThat(StoredHistory.parse(inFormatOne(), schemaNode(8, 0)))
        .isSameAs(ColumnHistory.UNCHANGED);
  }
}
