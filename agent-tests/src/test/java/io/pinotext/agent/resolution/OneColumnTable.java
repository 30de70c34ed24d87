package io.pinotext.agent.resolution;

import io.pinotext.agent.resolution.TestCluster.Answer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.testng.annotations.AfterClass;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeClass;

/**
 * The ground for tests of a table {@code t} with a row number {@code id} and a column {@code c}.
 */
abstract class OneColumnTable {
  TestCluster cluster;
  TestTable table;

  private TableConfig config;
  private int nextId;

  @BeforeClass
  public void startCluster() throws Exception {
    cluster = new TestCluster();
  }

  @AfterClass
  public void stopCluster() {
    cluster.close();
  }

  @AfterMethod
  public void dropTable() throws Exception {
    if (table != null) {
      table.close();
      table = null;
    }
  }

  static TableConfigBuilder config() {
    return new TableConfigBuilder(TableType.OFFLINE).setTableName("t");
  }

  static FieldSpec single(DataType type) {
    return new DimensionFieldSpec("c", type, true);
  }

  static FieldSpec list(DataType type) {
    return new DimensionFieldSpec("c", type, false);
  }

  static Schema schema(FieldSpec... columns) {
    Schema schema = new Schema();
    schema.setSchemaName("t");
    schema.addField(new DimensionFieldSpec("id", DataType.INT, true));
    List.of(columns).forEach(schema::addField);
    return schema;
  }

  void create(TableConfigBuilder indexes, FieldSpec... columns) throws Exception {
    dropTable();
    nextId = 0;
    config = indexes.build();
    table = new TestTable(config, schema(columns));
  }

  void changeTo(FieldSpec column) {
    table.change(config, schema(column));
  }

  /** Changes the column without telling the server. */
  void publish(FieldSpec column) {
    table.publish(config, schema(column));
  }

  void addSegment(Object... values) throws Exception {
    table.addSegment(rows(values));
  }

  List<Map<String, Object>> rows(Object... values) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Object value : values) {
      Map<String, Object> row = new HashMap<>();
      row.put("id", nextId++);
      row.put("c", value);
      rows.add(row);
    }
    return rows;
  }

  Answer query(String sql) throws Exception {
    return cluster.query(table, sql);
  }

  /** The first cell of each row. */
  List<Object> values(String sql) throws Exception {
    return query(sql).rows().stream().map(row -> row.get(0)).toList();
  }
}
