package io.pinotext.mc2pinot.build;

import static io.pinotext.mc2pinot.build.Workshop.schema;
import static io.pinotext.mc2pinot.build.Workshop.table;
import static io.pinotext.mc2pinot.build.Workshop.time;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.mc2pinot.input.InputFormat;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.readers.GenericRowRecordReader;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The same rows through Pinot's own builder must give the same metadata and index bytes. */
public class RowBuilderEquivalenceTest extends WorkshopTest {
  private static final List<String> TYPES =
      List.of("INT", "LONG", "FLOAT", "DOUBLE", "BOOLEAN", "TIMESTAMP", "STRING", "BYTES");
  private static final String[] WORDS = {
    "", " ", "null", "a", "ab", "abcdefg", "abcdefgh", "é", "\uFF21", "\uD83D\uDE00", "中文", "a,b\\"
  };
  private static final String TIME_COLUMN = ",'segmentsConfig':{'timeColumnName':'at'}";

  @DataProvider
  public Object[][] seeds() {
    return IntStream.range(0, 10).mapToObj(seed -> new Object[] {seed}).toArray(Object[][]::new);
  }

  @Test(dataProvider = "seeds")
  public void everyTypeWithRandomIndexes(int seed) throws Exception {
    Random random = new Random(seed);
    List<String> columns = new ArrayList<>(List.of("decimal:BIG_DECIMAL", "json:JSON"));
    for (String type : TYPES) {
      columns.add("one" + type + ":" + type);
      columns.add("many" + type + ":" + type + "[]");
    }
    Map<String, List<String>> settings = new TreeMap<>();
    List<Map<String, Object>> rows = new ArrayList<>();
    int count = seed == 0 ? 1 : seed == 1 ? 17_000 : random.nextInt(1500) + 2;
    for (int i = 0; i < count; i++) {
      rows.add(new HashMap<>(Map.of("at", 1_700_000_000_000L + random.nextInt(1000))));
    }
    for (String column : columns) {
      String name = column.split(":")[0];
      String type = column.split("[:\\[]")[1];
      fill(rows, name, type, column.endsWith("[]"), random);
      List<String> choices = new ArrayList<>(List.of("", "noDictionary", "invertedIndex"));
      if (List.of("INT", "LONG", "FLOAT", "DOUBLE").contains(type)) {
        choices.addAll(List.of("rangeIndex", "bloomFilter"));
      } else if (List.of("STRING", "BYTES").contains(type)) {
        choices.add("varLengthDictionary");
      }
      String choice = choices.get(random.nextInt(choices.size()));
      settings.computeIfAbsent(choice, key -> new ArrayList<>()).add("'" + name + "'");
    }
    settings.remove("");
    StringBuilder indexes = new StringBuilder();
    settings.forEach((key, names) -> indexes.append(",'" + key + "Columns':" + names));
    indexes.append(seed % 3 == 1 ? ",'optimizeDictionary':true" : "");
    indexes.append(seed % 3 == 2 ? ",'optimizeDictionaryType':true" : "");
    if (seed % 2 == 1) {
      indexes.append(",'sortedColumn':['at']");
    }
    columns.add(time("at", "LONG", "1:MILLISECONDS:EPOCH"));
    assertEquivalent(
        schema(columns.toArray(String[]::new)), table(indexes.toString(), TIME_COLUMN), rows);
  }

  private static void fill(
      List<Map<String, Object>> rows, String name, String type, boolean many, Random random) {
    double nulls = new double[] {0, 0, 0.3, 0.99, 1}[random.nextInt(5)];
    int cardinality = new int[] {1, 12, 300, 1 << 30}[random.nextInt(4)];
    long salt = random.nextLong();
    Supplier<Object> value =
        () ->
            random.nextDouble() < nulls
                ? null
                : value(type, new SplittableRandom(salt + random.nextInt(cardinality)));
    for (Map<String, Object> row : rows) {
      row.put(name, many ? Stream.generate(value).limit(random.nextInt(4)).toArray() : value.get());
    }
  }

  private static Object value(String type, SplittableRandom random) {
    double[] special = {0.0, -0.0, Double.NaN, 1.5};
    double number = random.nextInt(8) == 0 ? special[random.nextInt(4)] : random.nextInt() / 64.0;
    return switch (type) {
      case "INT" -> random.nextInt() >> random.nextInt(32);
      case "LONG" -> random.nextLong() >> random.nextInt(64);
      case "FLOAT" -> (Object) (float) number;
      case "DOUBLE" -> number;
      case "BOOLEAN" -> random.nextBoolean();
      case "TIMESTAMP" -> random.nextLong(1L << 42);
      case "BIG_DECIMAL" ->
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 3).toString();
      case "BYTES" ->
          HexFormat.of().toHexDigits(random.nextLong()).substring(2 * random.nextInt(8));
      case "JSON" -> "{\"k\": [" + random.nextInt(100) + ", \"x\"]}";
      default ->
          WORDS[random.nextInt(WORDS.length)]
              + WORDS[random.nextInt(WORDS.length)]
              + (random.nextBoolean() ? "" : random.nextInt());
    };
  }

  @Test
  public void specialIndexesAndStarTrees() throws Exception {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      Map<String, Object> row = new HashMap<>();
      row.put("at", 1_700_000_000_000L + i * 7_000_000L);
      row.put("city", "city" + i % 7);
      row.put("n", i % 11);
      row.put("doc", "{\"a\":" + i % 5 + "}");
      row.put("log", "user " + i + " took " + i % 13 + " ms");
      row.put("word", "w" + i % 17);
      row.put("hidden", i % 3);
      row.put("attributes", Map.of("k" + i % 3, i));
      rows.add(row);
    }
    String schema =
        schema(
            "city:STRING",
            "n:INT",
            "doc:JSON",
            "log:STRING",
            "word:STRING",
            "hidden:INT",
            time("at", "TIMESTAMP", "1:MILLISECONDS:TIMESTAMP"),
            "{'name':'attributes','dataType':'MAP','fieldType':'COMPLEX','childFieldSpecs':{"
                + "'key':{'name':'key','dataType':'STRING','fieldType':'DIMENSION'},"
                + "'value':{'name':'value','dataType':'INT','fieldType':'DIMENSION'}}}");
    String table =
        table(
            """
            ,'jsonIndexColumns':['doc'],'noDictionaryColumns':['doc','attributes'],
            'segmentPartitionConfig':{'columnPartitionMap':{'n':{'functionName':'Modulo','numPartitions':1}}},
            'starTreeIndexConfigs':[{'dimensionsSplitOrder':['city'],'functionColumnPairs':['SUM__n'],'maxLeafRecords':1}]
            """,
            TIME_COLUMN
                + """
                ,'fieldConfigList':[
                {'name':'at','timestampConfig':{'granularities':['DAY','MONTH']}},
                {'name':'log','encodingType':'RAW','compressionCodec':'CLP'},
                {'name':'word','indexes':{'fst':{}}},
                {'name':'hidden','indexes':{'forward':{'disabled':true},'inverted':{}}}]
                """);
    assertEquivalent(schema, table, rows);
  }

  @Test
  public void textAndVectorIndexes() throws Exception {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < 50; i++) {
      rows.add(Map.of("body", "hello " + i, "v", new Object[] {1f * i, 2f}));
    }
    String table =
        table(
            "",
            """
            ,'fieldConfigList':[{'name':'body','encodingType':'RAW','indexes':{'text':{}}},
            {'name':'v','encodingType':'RAW','indexes':{'vector':{'vectorIndexType':'HNSW',
            'vectorDimension':2,'vectorDistanceFunction':'EUCLIDEAN','version':1,'properties':{}}}}]
            """);
    assertEquivalent(schema("body:STRING", "v:FLOAT[]"), table, rows);
  }

  @Test
  public void transformsAndFilter() throws Exception {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      Map<String, Object> row =
          new HashMap<>(Map.of("id", i, "price", i / 8.0, "outside", "x" + i % 9));
      row.put("label", i % 4 == 0 ? "given" : null);
      row.put("tags", new Object[] {"t" + i % 3, "u"});
      rows.add(row);
    }
    String table =
        table(
            "",
            """
            ,'ingestionConfig':{'filterConfig':{'filterFunction':'mod(cents, 3) = 0'},
            'transformConfigs':[{'columnName':'cents','transformFunction':'times(price, 100)'},
            {'columnName':'label','transformFunction':'upper(outside)'},
            {'columnName':'first','transformFunction':'Groovy({tags[0] + label}, tags, label)'},
            {'columnName':'parts','transformFunction':'split(outside, `x`)'}]}
            """);
    assertEquivalent(
        schema(
            "id:INT",
            "cents:LONG",
            "label:STRING",
            "first:STRING",
            "parts:STRING[]",
            "tags:STRING[]"),
        table,
        rows);
  }

  @Test
  public void unnestingAndFlattening() throws Exception {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      Object[] items = IntStream.range(0, i % 4).mapToObj(k -> Map.of("sku", "s" + k)).toArray();
      rows.add(Map.of("id", i, "items", items, "user", Map.of("zip", i % 5)));
    }
    String table =
        table("", ",'ingestionConfig':{'complexTypeConfig':{'fieldsToUnnest':['items']}}");
    assertEquivalent(schema("id:INT", "items.sku:STRING", "user.zip:INT"), table, rows);
  }

  private void assertEquivalent(String schema, String table, List<Map<String, Object>> rows)
      throws Exception {
    StringBuilder lines = new StringBuilder();
    for (Map<String, Object> row : rows) {
      lines.append(JsonUtils.objectToString(row)).append('\n');
    }
    Path json = Files.writeString(shop.newPath(), lines);
    Path expected = buildWithPinot(schema, table, rows);
    assertSame(shop.build(InputFormat.JSON, schema, json).table(table), expected);
    Path parquet =
        shop.parquet(
            "FROM read_json('%s'%s)".formatted(json, duckDbTypes(schema, rows)),
            "ROW_GROUP_SIZE 4096");
    // So little heap that most columns wait on disk.
    assertSame(
        shop.build(InputFormat.PARQUET, schema, parquet).table(table).heapPerSlot(1 << 20),
        expected);
  }

  private static String duckDbTypes(String schemaJson, List<Map<String, Object>> rows)
      throws IOException {
    Schema schema = Schema.fromString(schemaJson);
    if (!schema.getColumnNames().containsAll(rows.get(0).keySet())) {
      return "";
    }
    Map<DataType, String> types =
        Map.of(
            DataType.INT,
            "INT",
            DataType.LONG,
            "BIGINT",
            DataType.FLOAT,
            "FLOAT",
            DataType.DOUBLE,
            "DOUBLE",
            DataType.BOOLEAN,
            "BOOLEAN",
            DataType.TIMESTAMP,
            "BIGINT",
            DataType.BIG_DECIMAL,
            "DECIMAL(38,3)",
            DataType.MAP,
            "MAP(VARCHAR, INT)");
    return schema.getAllFieldSpecs().stream()
        .map(
            field ->
                "'%s':'%s%s'"
                    .formatted(
                        field.getName(),
                        types.getOrDefault(field.getDataType(), "VARCHAR"),
                        field.isSingleValueField() ? "" : "[]"))
        .collect(Collectors.joining(",", ", columns={", "}"));
  }

  private Path buildWithPinot(String schema, String table, List<Map<String, Object>> rows)
      throws Exception {
    List<Map<String, Object>> ordered = new ArrayList<>(rows);
    if (table.contains("sortedColumn")) {
      ordered.sort(Comparator.comparing(row -> (Long) row.get("at")));
    }
    List<GenericRow> records = new ArrayList<>();
    for (Map<String, Object> row : ordered) {
      GenericRow record = new GenericRow();
      record.putValues(row);
      records.add(record.copy());
    }
    SegmentGeneratorConfig config =
        new SegmentGeneratorConfig(
            JsonUtils.stringToObject(table, TableConfig.class), Schema.fromString(schema), true);
    config.setOutDir(shop.newPath().toString());
    config.setSegmentName("s0");
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    driver.init(config, new GenericRowRecordReader(records));
    driver.build();
    return driver.getOutputDirectory().toPath().resolve("v3");
  }

  private static void assertSame(Workshop.Build build, Path expected) throws IOException {
    BuildResult result = build.options(Workshop.segments(1)).run();
    Path actual = build.directory(result.segments().get(0)).resolve("v3");
    assertThat(actual.toFile().list()).containsExactlyInAnyOrder(expected.toFile().list());
    for (String text : List.of("metadata.properties", "index_map")) {
      assertThat(actual.resolve(text)).hasSameTextualContentAs(expected.resolve(text), UTF_8);
    }
    for (String binary : List.of("columns.psf", "star_tree_index")) {
      if (Files.exists(expected.resolve(binary))) {
        assertThat(Files.mismatch(actual.resolve(binary), expected.resolve(binary))).isEqualTo(-1);
      }
    }
  }
}
