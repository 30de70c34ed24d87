package io.pinotext.agent.override;

import static io.pinotext.agent.override.TestTable.HEADLINE;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinotext.agent.PinotVersions;
import io.pinotext.segment.override.TierMigration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.realtime.writer.StatelessRealtimeSegmentWriter;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.segment.spi.MutableSegment;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** A segment with an override, from its first row to its files, against a twin without one. */
public class CommitIT {
  /** For a longer run, set {@code -Doverride.seeds}. */
  private static final int SEEDS = Integer.getInteger("override.seeds", 48);

  private final TestTable headline =
      TestTable.raw(HEADLINE).indexing("'noDictionaryColumns': ['c']");

  @Test
  public void theColumnIsIndexedWhileConsumingAndRawOnDisk() throws Exception {
    String sql = "SELECT COUNT(*) FROM events WHERE c = 'b'";
    try (TestSegment segment = new TestSegment(headline).addValues("a", "b", "b")) {
      assertThat(segment.column("c").getDictionary()).isNotNull();
      assertThat(segment.column("c").getInvertedIndex()).isNotNull();
      assertThat(segment.column("k").getInvertedIndex()).isNull();
      assertThat(segment.query(sql)).containsExactly(List.of(2L));

      ImmutableSegment committed =
          ImmutableSegmentLoader.load(
              segment.commit().toFile(),
              new IndexLoadingConfig(headline.config(), headline.schema()));

      assertThat(committed.getSegmentMetadata().getColumnMetadataFor("c").hasDictionary())
          .isFalse();
      assertThat(committed.getDataSource("c").getDictionary()).isNull();
      assertThat(committed.getDataSource("c").getInvertedIndex()).isNull();
      assertThat(committed.getDataSource("k").getDictionary()).isNotNull();
      assertThat(segment.query(committed, sql)).containsExactly(List.of(2L));
      committed.destroy();
    }
  }

  @Test
  public void nothingLeaksIfTheOverrideIsGoneByTheCommit() throws Exception {
    try (TestSegment overridden = new TestSegment(headline).addValues("a", "b");
        TestSegment twin = new TestSegment(TestTable.raw(null)).addValues("a", "b")) {
      assertThat(TestSegment.contents(overridden.commitAs(headline.configWithoutOverrides())))
          .isEqualTo(TestSegment.contents(twin.commit()));
    }
  }

  @Test
  public void anEmptySegmentCommitsTheSameColumns() throws Exception {
    TestTable table = new RandomTable(0).table();
    try (TestSegment overridden = new TestSegment(table);
        TestSegment twin = new TestSegment(table.configWithoutOverrides(), table.schema(), true)) {
      assertThat(columnMetadata(overridden.commit()))
          .isNotEmpty()
          .isEqualTo(columnMetadata(twin.commit()));
    }
  }

  /** Leaves out the time range, for which an empty segment takes the clock. */
  private static List<String> columnMetadata(Path committed) throws IOException {
    return Files.readAllLines(committed.resolve("v3/metadata.properties")).stream()
        .filter(line -> line.startsWith("column."))
        .toList();
  }

  @Test
  public void theStatelessWriterAppliesTheOverrideToo() throws Exception {
    Path folder = Files.createTempDirectory("stateless");
    IndexLoadingConfig loading = new IndexLoadingConfig(headline.config(), headline.schema());
    loading.setTableDataDir(folder.toString());
    SegmentZKMetadata metadata = new SegmentZKMetadata(TestSegment.NAME);
    metadata.setStartOffset("0");
    metadata.setEndOffset("0");
    try (StatelessRealtimeSegmentWriter writer =
        new StatelessRealtimeSegmentWriter(metadata, loading, null)) {
      writer.startConsumption();
      MutableSegment segment =
          (MutableSegment) FieldUtils.readField(writer, "_realtimeSegment", true);
      GenericRow row = new GenericRow();
      Map.of("k", 1, "ts", 1_700_000_000_000L, "c", "a").forEach(row::putValue);
      PinotVersions.index(segment, row);

      Path committed = writer.buildSegment().toPath().resolveSibling(TestSegment.NAME);

      assertThat(segment.getDataSource("c").getInvertedIndex()).isNotNull();
      assertThat(TestSegment.metadata(committed, "c").hasDictionary()).isFalse();
      assertThat(TestSegment.metadata(committed, "c").getCardinality()).isNegative();
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  @DataProvider
  Object[] seeds() {
    return IntStream.range(0, SEEDS).boxed().toArray();
  }

  @Test(dataProvider = "seeds")
  public void answersAndCommittedBytesAreTheSameWithAndWithoutOverrides(int seed) throws Exception {
    RandomTable random = new RandomTable(seed);
    TestTable table = random.table();
    TableConfig config =
        seed % 5 == 0 ? TestTable.parse(TierMigration.migrate(table.json())) : table.config();
    boolean offHeap = seed % 3 != 0;
    try (TestSegment overridden = new TestSegment(config, table.schema(), offHeap);
        TestSegment twin =
            new TestSegment(table.configWithoutOverrides(), table.schema(), offHeap)) {
      for (Map<String, Object> row : random.rows()) {
        overridden.add(row);
        twin.add(row);
      }
      for (String column : random.columns()) {
        assertThat(overridden.column(column).getDictionary()).as(column).isNotNull();
      }
      for (String sql : random.queries()) {
        assertThat(overridden.query(sql)).as(sql).isEqualTo(twin.query(sql));
      }

      Path actual = overridden.commit();
      Path expected = twin.commit();

      assertThat(actual.resolve("v3/metadata.properties"))
          .hasSameTextualContentAs(expected.resolve("v3/metadata.properties"));
      assertThat(TestSegment.contents(actual).equals(TestSegment.contents(expected)))
          .as("same files for %s", table)
          .isTrue();
      assertThat(new SegmentMetadataImpl(actual.toFile()).getCrc())
          .isEqualTo(new SegmentMetadataImpl(expected.toFile()).getCrc());
    }
  }
}
