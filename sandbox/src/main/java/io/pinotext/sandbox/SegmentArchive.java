package io.pinotext.sandbox;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.readers.GenericRowRecordReader;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;

/** Builds a segment with Pinot's row builder, in the caller's JVM. */
final class SegmentArchive {
  private SegmentArchive() {}

  static Path build(
      Path folder,
      String schemaJson,
      String tableJson,
      String name,
      List<? extends Map<String, ?>> rows)
      throws Exception {
    SegmentGeneratorConfig config =
        new SegmentGeneratorConfig(
            JsonUtils.stringToObject(tableJson, TableConfig.class), Schema.fromString(schemaJson));
    config.setOutDir(folder.toString());
    config.setSegmentName(name);
    List<GenericRow> records = new ArrayList<>();
    for (Map<String, ?> row : rows) {
      GenericRow record = new GenericRow();
      row.forEach(
          (column, value) ->
              record.putValue(
                  column, value instanceof Collection<?> list ? list.toArray() : value));
      records.add(record);
    }
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    driver.init(config, new GenericRowRecordReader(records));
    driver.build();
    File archive = folder.resolve(name + ".tar.gz").toFile();
    TarCompressionUtils.createCompressedTarFile(driver.getOutputDirectory(), archive);
    return archive.toPath();
  }
}
