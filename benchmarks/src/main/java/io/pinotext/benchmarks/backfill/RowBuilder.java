package io.pinotext.benchmarks.backfill;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.utils.JsonUtils;

/** The baseline: Pinot's own builder and archiver, a segment for each file and a thread a core. */
public final class RowBuilder {
  private RowBuilder() {}

  /** Takes the input folder, and the folder with schema.json and table.json that gets out/. */
  public static void main(String[] args) throws Exception {
    Path folder = Path.of(args[1]);
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try (Stream<Path> files = Files.list(Path.of(args[0]))) {
      List<Callable<Path>> builds =
          files.sorted().<Callable<Path>>map(file -> () -> build(file, folder)).toList();
      for (Future<Path> build : threads.invokeAll(builds)) {
        build.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  private static Path build(Path file, Path folder) throws Exception {
    SegmentGeneratorConfig config =
        new SegmentGeneratorConfig(
            JsonUtils.fileToObject(folder.resolve("table.json").toFile(), TableConfig.class),
            Schema.fromFile(folder.resolve("schema.json").toFile()));
    // Pinot fails if two threads create this at once.
    config.setOutDir(Files.createDirectories(folder.resolve("work")).toString());
    config.setSegmentName(file.getFileName().toString());
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    try (RecordReader reader =
        file.toString().endsWith(".json") ? new JsonRows() : new ParquetRows()) {
      reader.init(file.toFile(), null, null);
      driver.init(config, reader);
      driver.build();
    }
    Path archive = folder.resolve("out").resolve(driver.getSegmentName() + ".tar.gz");
    TarCompressionUtils.createCompressedTarFile(driver.getOutputDirectory(), archive.toFile());
    FileUtils.deleteDirectory(driver.getOutputDirectory());
    return archive;
  }
}
