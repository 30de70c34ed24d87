package io.pinotext.controller.schema;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Consumer;
import org.apache.pinot.spi.config.table.DedupConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.config.table.UpsertConfig;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.testng.annotations.Test;

public class KeyColumnsTest {
  private static Schema schema() {
    return new Schema.SchemaBuilder()
        .setSchemaName("orders")
        .addSingleValueDimension("id", DataType.INT)
        .addSingleValueDimension("version", DataType.INT)
        .addSingleValueDimension("amount", DataType.INT)
        .addDateTime("ts", DataType.LONG, "1:MILLISECONDS:EPOCH", "1:MILLISECONDS")
        .setPrimaryKeyColumns(List.of("id"))
        .build();
  }

  private static TableConfigBuilder table() {
    return new TableConfigBuilder(TableType.REALTIME)
        .setTableName("orders")
        .setTimeColumnName("ts");
  }

  private static TableConfig upsert(String... comparisonColumns) {
    UpsertConfig upsert = new UpsertConfig(UpsertConfig.Mode.FULL);
    if (comparisonColumns.length > 0) {
      upsert.setComparisonColumns(List.of(comparisonColumns));
    }
    return table().setUpsertConfig(upsert).build();
  }

  private static Consumer<Schema> retype(String column, DataType type) {
    return schema -> schema.getFieldSpecFor(column).setDataType(type);
  }

  private static void check(TableConfig table, Consumer<Schema> change) throws Exception {
    Schema proposed = schema();
    change.accept(proposed);
    KeyColumns.requireUnchanged(table, schema(), proposed);
  }

  @Test
  public void refusesAnyChangeToThePrimaryKey() {
    assertThatThrownBy(() -> check(upsert(), retype("id", DataType.LONG)))
        .hasMessageContaining(
            "primary key column id from INT to LONG in upsert table orders_REALTIME");
    assertThatThrownBy(
            () ->
                check(upsert(), schema -> schema.getFieldSpecFor("id").setSingleValueField(false)))
        .hasMessageContaining("from INT to INT[]");
    assertThatThrownBy(
            () -> check(upsert(), schema -> schema.setPrimaryKeyColumns(List.of("id", "version"))))
        .hasMessageContaining("the primary key from [id] to [id, version]");
  }

  @Test
  public void refusesAChangedComparisonColumnWhichIsTheTimeColumnByDefault() {
    assertThatThrownBy(() -> check(upsert(), retype("ts", DataType.TIMESTAMP)))
        .hasMessageContaining("comparison column ts from LONG to TIMESTAMP");
    assertThatThrownBy(() -> check(upsert("amount", "version"), retype("version", DataType.LONG)))
        .hasMessageContaining("comparison column version from INT to LONG");
    assertThatThrownBy(() -> check(upsert("version"), schema -> schema.removeField("version")))
        .hasMessageContaining("from INT to nothing");
  }

  @Test
  public void refusesAChangedDedupKey() {
    TableConfig dedup = table().setDedupConfig(new DedupConfig()).build();
    assertThatThrownBy(() -> check(dedup, retype("id", DataType.STRING)))
        .hasMessageContaining("in dedup table orders_REALTIME");
  }

  @Test
  public void refusesAnotherStoredTypeForAnyColumnThatAPartialUpsertCopies() throws Exception {
    UpsertConfig upsert = new UpsertConfig(UpsertConfig.Mode.PARTIAL);
    upsert.setComparisonColumn("version");
    TableConfig partial = table().setUpsertConfig(upsert).build();
    assertThatThrownBy(() -> check(partial, retype("amount", DataType.LONG)))
        .hasMessageContaining("partially updated column amount from INT to LONG");
    check(partial, retype("ts", DataType.TIMESTAMP));
    check(partial, schema -> schema.removeField("amount"));
  }

  @Test
  public void allowsEveryOtherChange() {
    assertThatCode(
            () -> {
              check(upsert(), retype("amount", DataType.LONG));
              check(upsert("version"), retype("ts", DataType.TIMESTAMP));
              check(table().build(), retype("id", DataType.LONG));
            })
        .doesNotThrowAnyException();
  }
}
