package io.pinotext.mc2pinot.build;

import static io.pinotext.mc2pinot.build.Workshop.schema;
import static io.pinotext.mc2pinot.build.Workshop.segments;
import static io.pinotext.mc2pinot.build.Workshop.table;
import static io.pinotext.mc2pinot.input.InputFormat.JSON;
import static io.pinotext.mc2pinot.input.InputFormat.PARQUET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.pinotext.mc2pinot.archive.ArchiveCompression;
import io.pinotext.mc2pinot.input.InputFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.DoubleAdder;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.segment.spi.partition.PartitionFunction;
import org.apache.pinot.segment.spi.partition.PartitionFunctionFactory;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Which rows go to which segment. */
public class SegmentLayoutTest extends WorkshopTest {
  private static final String SCHEMA = schema("id:LONG", "k:STRING", "tags:INT[]");
  private static final String ROWS =
      """
      SELECT i AS id, CASE WHEN i % 2 = 0 THEN 'hot' WHEN i % 7 > 0 THEN 'k' || i % 101 END AS k,
        CASE WHEN i % 5 > 0 THEN range(i % 5)::INT[] END AS tags FROM range(20000) t(i)
      """;
  private static final String BY_KEY =
      ",'segmentPartitionConfig':{'columnPartitionMap':{'k':{'functionName':'Murmur3','numPartitions':4}}}";

  @DataProvider
  public Object[][] inputs() {
    return new Object[][] {
      {PARQUET, "FORMAT parquet, ROW_GROUP_SIZE 4096"},
      {PARQUET, "FORMAT parquet"},
      {JSON, "FORMAT json"},
      {JSON, "FORMAT json, COMPRESSION gzip"}
    };
  }

  @Test(dataProvider = "inputs")
  public void oneRemoteFileIsSplitEvenlyWithEveryRowOnce(InputFormat format, String options)
      throws Exception {
    DoubleAdder shares = new DoubleAdder();
    AtomicLong rows = new AtomicLong();
    Workshop.Build build =
        shop.build(format, SCHEMA, shop.copy(ROWS, options))
            .remote()
            .options(segments(7))
            .progress(
                (count, share) -> {
                  rows.addAndGet(count);
                  shares.add(share);
                });
    BuildResult result = build.run();
    assertThat(result.segments()).hasSize(7).allMatch(s -> Math.abs(s.rows() - 2857) < 300);
    assertThat(read(build, result)).isEqualTo(shop.query(ROWS));
    assertThat(rows).hasValue(20000);
    assertThat(shares.sum()).isCloseTo(1, within(1e-6));
  }

  @Test
  public void eachSegmentHoldsOnePartitionSortedAndAHotKeyGetsMoreSegments() throws Exception {
    Workshop.Build build =
        shop.build(PARQUET, SCHEMA, shop.parquet(ROWS, "ROW_GROUP_SIZE 4096"))
            .table(table(BY_KEY + ",'sortedColumn':['k']", ""))
            .options(segments(8));
    BuildResult result = build.run();
    PartitionFunction murmur = PartitionFunctionFactory.getPartitionFunction("Murmur3", 4, null);
    assertThat(result.segments()).hasSize(8).allMatch(segment -> segment.rows() < 3200);
    for (BuiltSegment segment : result.segments()) {
      List<String> keys =
          Workshop.read(build.directory(segment), "k").stream()
              .map(row -> String.valueOf(row.get(0)))
              .toList();
      assertThat(keys).isSorted().allMatch(key -> murmur.getPartition(key) == segment.partition());
      SegmentMetadataImpl metadata = new SegmentMetadataImpl(build.directory(segment).toFile());
      assertThat(metadata.getColumnMetadataFor("k").getPartitions())
          .containsExactly(segment.partition());
      assertThat(metadata.getColumnMetadataFor("k").isSorted()).isTrue();
    }
    List<List<Object>> rows = read(build, result);
    rows.sort(Comparator.comparing(row -> (Long) row.get(0)));
    assertThat(rows).isEqualTo(shop.query(ROWS));
  }

  @Test
  public void unnestedRowsAreBuiltAWaveOfTheInputAtATime() throws Exception {
    String carts = "SELECT i AS id, [{'n': i}, {'n': -i}] AS items FROM range(40000) t(i)";
    AtomicLong read = new AtomicLong();
    AtomicLong readAtFirstSegment = new AtomicLong();
    Workshop.Build build =
        shop.build(PARQUET, schema("id:LONG", "items.n:LONG"), shop.parquet(carts))
            .table(
                table("", ",'ingestionConfig':{'complexTypeConfig':{'fieldsToUnnest':['items']}}"))
            .heapPerSlot(16 << 10)
            .options(segments(5));
    build.progress(
        (rows, share) -> {
          read.addAndGet(rows);
          if (build.hasStaged()) {
            readAtFirstSegment.compareAndSet(0, read.get());
          }
        });
    List<List<Object>> rows = new ArrayList<>();
    BuildResult result = build.run();
    for (BuiltSegment segment : result.segments()) {
      rows.addAll(Workshop.read(build.directory(segment), "id", "items.n"));
    }
    assertThat(rows).isEqualTo(shop.query("SELECT id, unnest(items).n FROM (" + carts + ")"));
    assertThat(result.segments()).hasSize(5).allMatch(s -> Math.abs(s.rows() - 16000) < 4000);
    assertThat(readAtFirstSegment).hasValueBetween(1, 30_000);
  }

  @Test
  public void partitionsFollowTheTransformedValueAndAreNeverMixed() throws Exception {
    Workshop.Build build =
        shop.build(JSON, schema("p:INT"), shop.json("{'n':'0'}", "{'n':1}", "{'n':2}", "{'n':4}"))
            .table(
                table(
                    ",'segmentPartitionConfig':{'columnPartitionMap':{'p':{'functionName':'Modulo','numPartitions':4}}}",
                    ",'ingestionConfig':{'transformConfigs':[{'columnName':'p','transformFunction':'n + 1'}]}"))
            .options(segments(1));
    assertThat(build.run().segments())
        .extracting(segment -> segment.partition() + ":" + segment.rows())
        .containsExactly("1:2", "2:1", "3:1");
  }

  @Test
  public void aSmallHeapMakesSmallerSegments() throws Exception {
    Workshop.Build build = shop.build(PARQUET, SCHEMA, shop.parquet(ROWS));
    assertThat(build.run().segments()).hasSize(1);
    assertThat(build.heapPerSlot(4 << 20).run().segments()).hasSizeBetween(2, 6);
  }

  @Test
  public void filesMayBeEmptyOrOrderTheirColumnsDifferently() throws Exception {
    Path[] files = {
      shop.parquet("SELECT 1 AS a, 'x' AS b"),
      shop.parquet("SELECT 1 AS other WHERE false"),
      Files.createFile(shop.newPath()),
      shop.parquet("SELECT 'y' AS B, 2::BIGINT AS A")
    };
    assertThat(shop.build(PARQUET, schema("a:INT", "b:STRING"), files).rows("a", "b"))
        .containsExactlyInAnyOrder(List.of(1, "x"), List.of(2, "y"));
    assertThat(shop.build(PARQUET, SCHEMA, files[1], files[2]).run().segments()).isEmpty();
    assertThat(
            shop.build(JSON, SCHEMA, shop.json("", " ")).table(table(BY_KEY, "")).run().segments())
        .isEmpty();
  }

  @Test
  public void noSegmentIsEmpty() throws Exception {
    String schema = schema("a:INT");
    Path json = shop.json("{'a':1}", "{'a':2,  'long':'......................'}", "{'a':3}");
    assertThat(shop.build(JSON, schema, json).options(segments(3)).run().segments()).hasSize(3);
    Path parquet = shop.parquet("FROM range(3) t(a)");
    assertThat(shop.build(PARQUET, schema, parquet).options(segments(9)).run().segments())
        .hasSize(3);
  }

  @Test
  public void filteredRowsAreCounted() throws Exception {
    BuildResult result =
        shop.build(PARQUET, SCHEMA, shop.parquet(ROWS))
            .table(table("", ",'ingestionConfig':{'filterConfig':{'filterFunction':'id < 15000'}}"))
            .options(segments(2))
            .run();
    assertThat(List.of(result.rowsRead(), result.rowsFiltered(), result.rowsWritten()))
        .containsExactly(20000L, 15000L, 5000L);
    assertThat(result.segments()).extracting(BuiltSegment::sequence).containsExactly(1);
  }

  @Test
  public void aResumedBuildSkipsOnlySegmentsThatAreTheSame() throws Exception {
    Path file = shop.parquet(ROWS + " LIMIT 100");
    for (String table : List.of(Workshop.PLAIN_TABLE, table(BY_KEY, ""))) {
      BuildResult first = shop.build(PARQUET, SCHEMA, file).table(table).options(segments(4)).run();
      BuiltSegment segment = first.segments().get(0);
      assertThat(JsonUtils.stringToObject(JsonUtils.objectToString(segment), BuiltSegment.class))
          .isEqualTo(segment);
      Workshop.Build same = shop.build(PARQUET, SCHEMA, file).table(table).resuming(first);
      assertThat(same.options(segments(4)).run()).isEqualTo(first);
      assertThat(same.directory(segment)).doesNotExist();
      assertThat(same.options(segments(9)).run().rowsWritten()).isEqualTo(100);
    }
  }

  @Test
  public void zstdArchivesHoldTheSameSegment() throws Exception {
    Workshop.Build build = shop.build(PARQUET, SCHEMA, shop.parquet(ROWS + " LIMIT 100"));
    long crc = build.run().segments().get(0).crc();
    build.options(new BuildOptions(0, 0, ZoneOffset.UTC, Set.of(), ArchiveCompression.ZSTD));
    assertThat(build.run().segments().get(0).crc()).isEqualTo(crc);
  }

  @Test
  public void aBadTableIsFoundWithoutInput() {
    String table =
        table(
            ",'sortedColumn':['tags'],'segmentPartitionConfig':{'columnPartitionMap':{'k':{'functionName':'Nope','numPartitions':4}}}",
            ",'segmentsConfig':{'timeColumnName':'when'}");
    assertThat(SegmentBuild.check(SCHEMA, table).toString()).contains("'tags'", "Nope", "'when'");
    assertThat(SegmentBuild.check("{", table)).hasSize(1);
    assertThat(SegmentBuild.check(SCHEMA, Workshop.PLAIN_TABLE)).isEmpty();
  }

  private static List<List<Object>> read(Workshop.Build build, BuildResult result)
      throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    for (BuiltSegment segment : result.segments()) {
      rows.addAll(Workshop.read(build.directory(segment), "id", "k", "tags"));
    }
    return rows;
  }
}
